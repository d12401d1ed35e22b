package io.trailgate.language;

import io.trailgate.core.settings.Alias;
import io.trailgate.core.settings.Reporting;
import io.trailgate.core.settings.TablePattern;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the parameters that Extracts and Replicats share. */
final class GroupReader {
    private final Statements file;
    private final ReportingReader reporting;
    private final List<TablePattern> excluded = new ArrayList<>();
    private @Nullable String name;
    private @Nullable Alias alias;

    GroupReader(Statements file) {
        this.file = file;
        reporting = new ReportingReader(file);
    }

    void read(Token keyword) {
        Tokens tokens = file.tokens();
        switch (keyword.text()) {
            case "EXTRACT", "REPLICAT" -> {
                file.once(keyword, keyword.text());
                Token word = tokens.expect(Token.Kind.WORD, "a name after " + keyword.text());
                Tokens.requirePlain(word);
                name = word.upper();
            }
            case "USERIDALIAS" -> login(keyword);
            case "SOURCEDB", "TARGETDB" -> database(keyword);
            case "TABLEEXCLUDE", "MAPEXCLUDE" -> excluded.add(tokens.tableName());
            case "DECRYPTTRAIL" -> cipher(tokens);
            case "REPORTCOUNT" -> reporting.count(keyword);
            case "WARNLONGTRANS" -> reporting.longTransactions(keyword);
            default -> throw Statements.unread(keyword);
        }
    }

    private void login(Token keyword) {
        file.once(keyword, "USERIDALIAS");
        alias = alias(file.tokens());
    }

    private void database(Token keyword) {
        Tokens tokens = file.tokens();
        Keywords.refuseIfListed(tokens.peek());
        if (tokens.peek().is("LIBFILE")) {
            throw tokens.peek()
                    .error(
                            "LIBFILE is not supported: it loads a handler of GoldenGate for Big Data.",
                            "A Replicat writes to the database that its USERIDALIAS names.");
        }
        if (!tokens.peek().is("USERIDALIAS")) {
            file.notice(
                    tokens.value("a data source"),
                    "The data source of " + keyword.text() + " has no effect. The alias's address names the database.");
        }
        if (tokens.accept("USERIDALIAS")) {
            login(keyword);
        }
    }

    /** What follows the word USERIDALIAS. */
    static Alias alias(Tokens tokens) {
        String name = plainValue(tokens, "an alias");
        String domain = tokens.accept("DOMAIN") ? plainValue(tokens, "a domain") : Alias.DEFAULT_DOMAIN;
        return domain.equalsIgnoreCase(Alias.DEFAULT_DOMAIN) ? Alias.of(name) : new Alias(domain, name);
    }

    private static String plainValue(Tokens tokens, String what) {
        Token value = tokens.value(what);
        Tokens.requirePlain(value);
        return value.text();
    }

    /** Whichever is named, the strongest is used. */
    static void cipher(Tokens tokens) {
        if (tokens.more()) {
            Token cipher = tokens.take();
            if (!cipher.upper().matches("AES(128|192|256)?")) {
                throw cipher.error(
                        cipher.describe() + " is no cipher that Trailgate has.", "Write AES256, or nothing.");
            }
        }
        if (tokens.more() && tokens.peek().is("KEYNAME")) {
            throw tokens.peek()
                    .error("KEYNAME is not supported.", "Trails use the deployment's master key. Remove it.");
        }
    }

    String name(String kind) {
        if (name == null) {
            throw file.missing(kind);
        }
        return name;
    }

    @Nullable
    Alias alias() {
        return alias;
    }

    Alias requiredAlias() {
        if (alias == null) {
            throw file.missing("USERIDALIAS");
        }
        return alias;
    }

    List<TablePattern> excluded() {
        return List.copyOf(excluded);
    }

    Reporting reporting() {
        return reporting.settings();
    }
}
