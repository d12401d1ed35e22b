package io.trailgate.cli;

import io.trailgate.core.CrashPoint;
import io.trailgate.core.Folders;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.function.Consumer;

/** Runs the command in a JVM that halts at a crash point, and then takes from the trail what was never synced. */
final class PowerCut implements Consumer<CrashPoint> {
    private static final int HALTED = 99;

    private final CrashPoint point = CrashPoint.valueOf(System.getenv("CRASH_POINT"));
    private final Path trails = Path.of(System.getenv("CRASH_TRAILS"));
    private int passesLeft = Integer.parseInt(System.getenv("CRASH_PASSES"));
    private String synced = trailEnd();

    public static void main(String[] arguments) {
        CrashPoint.observe(new PowerCut());
        Main.main(arguments);
    }

    /** The lock keeps the writer from acting on a sync that is not on record when another thread halts. */
    @Override
    public synchronized void accept(CrashPoint reached) {
        switch (reached) {
            case AFTER_TRAIL_CREATED, AFTER_TRAIL_SYNC, AFTER_TRAIL_ROLL -> synced = trailEnd();
            default -> {}
        }
        if (reached == point && passesLeft-- == 0) {
            System.out.print(synced);
            System.out.flush();
            Runtime.getRuntime().halt(HALTED);
        }
    }

    private String trailEnd() {
        return Folders.list(trails).stream()
                .map(file -> file.toFile().length() + " " + file)
                .reduce("", (earlier, later) -> later);
    }

    /** Lets the point pass that many times first. Returns how many bytes the trail lost. */
    static long strike(CrashPoint point, int passes, Path home, String... arguments) throws IOException {
        Map<String, String> environment = Map.of(
                "CRASH_POINT", point.name(),
                "CRASH_PASSES", Integer.toString(passes),
                "CRASH_TRAILS", home.resolve("trails").toString());
        try (Running running = Running.child(PowerCut.class, environment, arguments)) {
            String[] end = running.end().ended(HALTED).out().split(" ", 2);
            if (end.length < 2) {
                return 0;
            }
            try (FileChannel file = FileChannel.open(Path.of(end[1]), StandardOpenOption.WRITE)) {
                long before = file.size();
                return before - file.truncate(Long.parseLong(end[0])).size();
            }
        }
    }
}
