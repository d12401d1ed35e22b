package io.trailgate.bench;

import com.sun.management.OperatingSystemMXBean;
import io.trailgate.core.Units;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** What the operating system tells. */
final class Machine {
    private Machine() {}

    static String describe() {
        OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
        return "%s (%s), %s of memory, %s %s, Java %s"
                .formatted(
                        Units.count(system.getAvailableProcessors(), "core"),
                        field("cpuinfo", "model name").orElse(system.getArch()),
                        Units.bytes(system.getTotalMemorySize()),
                        system.getName(),
                        system.getVersion(),
                        Runtime.version());
    }

    /** A size from a file under {@code /proc}, or zero. */
    static long bytes(String file, String name) {
        return field(file, name)
                .map(size -> 1024 * Long.parseLong(size.replace(" kB", "")))
                .orElse(0L);
    }

    private static Optional<String> field(String file, String name) {
        try {
            return Files.readAllLines(Path.of("/proc", file)).stream()
                    .filter(line -> line.startsWith(name))
                    .map(line -> line.substring(line.indexOf(':') + 1).strip())
                    .findFirst();
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
