package io.trailgate.language;

import io.trailgate.core.ProblemException;
import io.trailgate.core.settings.Output;
import io.trailgate.core.settings.TablePattern;
import io.trailgate.core.settings.TrailName;
import io.trailgate.language.Parameter.Place;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads an Extract's trails, each with the host and encryption above it and the tables under it. */
final class Outputs {
    private static final int MOST = 100;
    private static final int LARGEST_MEGABYTES = 1 << 20;

    private final Statements file;

    /** By destination. Case is ignored, as some file systems ignore it. */
    private final Map<String, Draft> drafts = new LinkedHashMap<>();

    private List<TablePattern> tables = new ArrayList<>();
    private Output.@Nullable Remote host;
    private boolean encrypted;

    // What no trail has taken up yet.
    private @Nullable Token idleHost;
    private @Nullable Token idleEncryption;

    private @Nullable Token tableBeforeTrails;

    private record Draft(Token name, Output output) {}

    Outputs(Statements file) {
        this.file = file;
    }

    void host(Token keyword) {
        requireHostUsed();
        host = RemoteHost.read(file);
        idleHost = keyword;
    }

    void encrypt(Token keyword, boolean on) {
        encrypted = on;
        idleEncryption = on ? keyword : null;
    }

    void table(Token keyword, TablePattern table) {
        if (drafts.isEmpty() && tables.isEmpty()) {
            tableBeforeTrails = keyword;
        }
        tables.add(table);
    }

    void trail(Token keyword) {
        Output.Remote remote = keyword.text().startsWith("RMT") ? hostFor(keyword) : null;
        Token name = file.tokens().value("a trail's name");
        if (!drafts.isEmpty()) {
            if (tableBeforeTrails != null) {
                throw tableBeforeTrails.error(
                        "This TABLE stands above all trails, and there are several.", "Move it under its trail.");
            }
            tables = new ArrayList<>();
        }
        Output output = withOptions(trailName(name), remote);
        String destination = (remote == null ? "" : remote.host() + ":" + remote.port() + " ") + output.trail();
        if (drafts.put(destination.toLowerCase(Locale.ROOT), new Draft(name, output)) != null) {
            throw name.error(
                    "Trail " + output.trail() + " is named twice.", "Put all its TABLE statements under one line.");
        }
        if (drafts.size() > MOST) {
            throw name.error("A file may name " + MOST + " trails.", "Let several paths read one trail.");
        }
        idleEncryption = null;
    }

    private Output.Remote hostFor(Token keyword) {
        if (host == null) {
            throw keyword.error(keyword.text() + " has no RMTHOST above it.", "Add RMTHOST host, PORT number.");
        }
        idleHost = null;
        return host;
    }

    private static String trailName(Token name) {
        try {
            return TrailName.of(name.text());
        } catch (ProblemException e) {
            boolean outside = name.text().matches("(?s)([/\\\\~]|\\w:|\\.\\.).*");
            throw name.error(
                    name.describe() + (outside ? " lies outside the home." : " is no trail name."),
                    e.problem().remedy());
        }
    }

    private Output withOptions(String trail, Output.@Nullable Remote remote) {
        Tokens tokens = file.tokens();
        int megabytes = 0;
        boolean purge = false;
        while (tokens.more()) {
            Token word = tokens.take();
            Parameter option = Keywords.admit(word, "", Place.TRAIL);
            switch (option.name()) {
                case "MEGABYTES" -> megabytes = (int) tokens.number("a size", LARGEST_MEGABYTES);
                case "PURGE" -> purge = true;
                case "FORMAT" -> {
                    if (!tokens.accept("RELEASE") && !tokens.accept("LEVEL")) {
                        throw tokens.unexpected("RELEASE");
                    }
                    tokens.value("a release");
                    file.notice(word, option);
                }
                default -> throw Statements.unread(word);
            }
        }
        return new Output(trail, remote, megabytes, purge, encrypted, tables);
    }

    private void requireHostUsed() {
        if (idleHost != null) {
            throw idleHost.error("No RMTTRAIL or RMTFILE follows this RMTHOST.", "Add one, or remove the host.");
        }
    }

    List<Output> finish() {
        requireHostUsed();
        if (drafts.isEmpty()) {
            throw file.missing("EXTTRAIL, EXTFILE, RMTTRAIL or RMTFILE");
        }
        if (idleEncryption != null) {
            throw idleEncryption.error(
                    "No trail follows ENCRYPTTRAIL, so it would encrypt nothing.", "Move it above the trail's line.");
        }
        for (Draft draft : drafts.values()) {
            if (draft.output().tables().isEmpty()) {
                throw draft.name().error("No TABLE stands under this trail.", "Add one, such as TABLE app.*;");
            }
        }
        return drafts.values().stream().map(Draft::output).toList();
    }
}
