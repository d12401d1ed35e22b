package io.trailgate.bench;

import io.trailgate.core.Units;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** What a process took. Its CPU time and peak resident memory are zero where the system does not tell. */
record Usage(double seconds, Duration cpu, long peakBytes) {
    static final String COLUMNS = "Trailgate s | CPU s | Peak memory";

    /** Waits for the process to end. The system forgets its figures then, so they are sampled until it does. */
    static Usage watch(Process process, long beganNanos) throws InterruptedException {
        Duration cpu = Duration.ZERO;
        long peak = 0;
        while (!process.waitFor(20, TimeUnit.MILLISECONDS)) {
            if (System.nanoTime() - beganNanos > Database.PATIENCE.toNanos()) {
                throw new IllegalStateException("Gave up waiting for Trailgate.");
            }
            cpu = process.info().totalCpuDuration().orElse(cpu);
            peak = Math.max(peak, Machine.bytes(process.pid() + "/status", "VmHWM"));
        }
        return new Usage((System.nanoTime() - beganNanos) / 1e9, cpu, peak);
    }

    String cells() {
        return "%.1f | %s | %s"
                .formatted(
                        seconds,
                        cpu.isZero() ? "n/a" : "%.1f".formatted(cpu.toMillis() / 1e3),
                        peakBytes == 0 ? "n/a" : Units.bytes(peakBytes));
    }
}
