package io.trailgate.deployment.work;

import io.trailgate.core.settings.Reporting;
import io.trailgate.deployment.home.Message;
import io.trailgate.engine.Meter;

/** {@code REPORTCOUNT}: writes how many records a group has processed. */
final class CountReport {
    private final Reporting settings;
    private final Meter meter;
    private final Report report;
    private final long began = System.nanoTime();
    private long lastTime = began;
    private long lastCount;

    CountReport(Reporting settings, Meter meter, Report report) {
        this.settings = settings;
        this.meter = meter;
        this.report = report;
    }

    void writeIfDue() {
        long now = System.nanoTime();
        long count = meter.changes();
        long step = settings.countEveryRecords();
        if ((step > 0 && count / step > lastCount / step)
                || (!settings.countEvery().isZero()
                        && now - lastTime >= settings.countEvery().toNanos())) {
            String rates = " (rate " + perSecond(count, now - began) + ", delta "
                    + perSecond(count - lastCount, now - lastTime) + ")";
            report.record(Message.info(count + " records processed" + (settings.rate() ? rates : "") + "."));
            lastTime = now;
            lastCount = count;
        }
    }

    private static long perSecond(long count, long nanos) {
        return Math.round(count * 1e9 / Math.max(1, nanos));
    }
}
