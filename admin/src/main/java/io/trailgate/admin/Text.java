package io.trailgate.admin;

import io.trailgate.deployment.home.Group;
import io.trailgate.deployment.work.State;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Collection;
import java.util.Locale;
import java.util.stream.Collectors;
/** Values as the layouts spell them. Times are in the deployment's zone, as they are read. */
final class Text {
    private Text() {}

    /** Always ends with a space, since scripts split at them. */
    static String pad(Object value, int width) {
        String text = value.toString();
        return text + " ".repeat(Math.max(1, width - text.length()));
    }

    static String format(String layout, Object... values) { return String.format(Locale.ROOT, layout, values); }

    static String time(Instant time, String layout) {
        return DateTimeFormatter.ofPattern(layout, Locale.ROOT).format(time.atZone(ZoneId.systemDefault()));
    }

    static String seconds(Instant time) { return time(time, "uuuu-MM-dd HH:mm:ss"); }

    static String micros(Instant time) { return time(time, "uuuu-MM-dd HH:mm:ss.SSSSSS"); }

    static String clock(Duration time) {
        return format("%02d:%02d:%02d", time.toHours(), time.toMinutesPart(), time.toSecondsPart());
    }

    /** Scripts know no WAITING. */
    static String state(State state) { return (state == State.WAITING ? State.RUNNING : state).name(); }

    static String program(Group group) { return group.kind().isExtract() ? "EXTRACT" : group.kind().name(); }

    static String yesOrNo(boolean yes) { return yes ? "YES" : "NO"; }

    static String list(Collection<?> items) {
        return items.stream().map(Object::toString).collect(Collectors.joining(", "));
    }
}
