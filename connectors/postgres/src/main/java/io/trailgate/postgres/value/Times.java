package io.trailgate.postgres.value;

import static io.trailgate.postgres.value.Numbers.padded;

import java.nio.ByteBuffer;
import java.time.LocalDate;

/** Dates and times, which count days or microseconds from the year 2000. */
final class Times {
    private static final LocalDate EPOCH = LocalDate.of(2000, 1, 1);
    private static final long SECOND = 1_000_000;
    private static final long HOUR = 3600 * SECOND;
    private static final long DAY = 24 * HOUR;

    private Times() {}

    static String date(ByteBuffer in) {
        int days = in.getInt();
        return days == Integer.MAX_VALUE || days == Integer.MIN_VALUE ? infinity(days) : day(days, "");
    }

    static String time(ByteBuffer in) {
        return clock(in.getLong());
    }

    static String timeWithZone(ByteBuffer in) {
        String time = time(in);
        int west = in.getInt();
        return time + (west > 0 ? "-" : "+") + clock(west * SECOND).replaceFirst("(:00){1,2}$", "");
    }

    static String timestamp(ByteBuffer in) {
        return moment(in.getLong(), "");
    }

    static String instant(ByteBuffer in) {
        return moment(in.getLong(), "+00");
    }

    private static String moment(long micros, String zone) {
        return micros == Long.MAX_VALUE || micros == Long.MIN_VALUE
                ? infinity(micros)
                : day(Math.floorDiv(micros, DAY), " " + clock(Math.floorMod(micros, DAY)) + zone);
    }

    private static String infinity(long sign) {
        return sign < 0 ? "-infinity" : "infinity";
    }

    private static String day(long days, String time) {
        LocalDate date = EPOCH.plusDays(days);
        int year = date.getYear();
        return padded(year > 0 ? year : 1 - year, 4) + "-" + padded(date.getMonthValue(), 2) + "-"
                + padded(date.getDayOfMonth(), 2) + time + (year > 0 ? "" : " BC");
    }

    /** Without the sign. */
    private static String clock(long micros) {
        long within = Math.abs(micros % HOUR);
        String text = padded(Math.abs(micros / HOUR), 2) + ":" + padded(within / SECOND / 60, 2) + ":"
                + padded(within / SECOND % 60, 2);
        long fraction = within % SECOND;
        if (fraction == 0) {
            return text;
        }
        int width = 6;
        for (; fraction % 10 == 0; fraction /= 10) {
            width--;
        }
        return text + "." + padded(fraction, width);
    }

    static String interval(ByteBuffer in) {
        long micros = in.getLong();
        int days = in.getInt();
        int months = in.getInt();
        if ((micros == Long.MAX_VALUE && days == Integer.MAX_VALUE && months == Integer.MAX_VALUE)
                || (micros == Long.MIN_VALUE && days == Integer.MIN_VALUE && months == Integer.MIN_VALUE)) {
            return infinity(micros);
        }
        int[] amounts = {months / 12, months % 12, days};
        String[] units = {" year", " mon", " day"};
        StringBuilder text = new StringBuilder();
        // A positive part shows its sign only after a negative one.
        String plus = "";
        for (int i = 0; i < amounts.length; i++) {
            if (amounts[i] != 0) {
                text.append(amounts[i] > 0 ? plus : "").append(amounts[i]).append(units[i]);
                text.append(amounts[i] == 1 ? " " : "s ");
                plus = amounts[i] < 0 ? "+" : "";
            }
        }
        if (micros != 0 || text.isEmpty()) {
            text.append(micros < 0 ? "-" : plus).append(clock(micros));
        }
        return text.toString().strip();
    }
}
