package io.trailgate.language.command;

import io.trailgate.language.Parameter;
import java.util.List;
/**
 * A keyword of a command, with the values that follow it.
 *
 * @param spellings the first is its name
 * @param remark why it has no effect, or what to do in its place; empty if it is honoured
 * @param changes whether it makes a reporting command change something
 */
public record Clause(List<String> spellings, List<String> values, Parameter.Status status, String remark, boolean changes) {
    public String name() { return spellings.get(0); }

    @Override
    public String toString() { return (String.join("|", spellings) + " " + String.join(" ", values)).strip(); }
}
