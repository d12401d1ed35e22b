package io.trailgate.language;

import io.trailgate.core.settings.ExtractSettings;
import io.trailgate.core.settings.TablePattern;
import io.trailgate.language.Parameter.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the file of an Extract, a load Extract or a pump. */
final class ExtractReader {
    private static final Pattern SQL_QUOTED = Pattern.compile("'[^']*+'|\"[^\"]*+\"");
    private static final Pattern SQL_BREAK = Pattern.compile("[;'\"]|--|/\\*");

    private final Statements file;
    private final GroupReader group;
    private final Outputs outputs;
    private final List<ExtractSettings.Restriction> restrictions = new ArrayList<>();
    private boolean sourceIsTable;

    ExtractReader(String source, String text, Includes includes) {
        file = new Statements(Place.EXTRACT, source, text, includes);
        group = new GroupReader(file);
        outputs = new Outputs(file);
    }

    Parsed<ExtractSettings> read() {
        file.read(this::parameter);
        return file.parsed(new ExtractSettings(
                group.name("EXTRACT"),
                sourceIsTable ? group.requiredAlias() : group.alias(),
                outputs.finish(),
                group.excluded(),
                List.copyOf(restrictions),
                sourceIsTable,
                group.reporting()));
    }

    private void parameter(Token keyword) {
        switch (keyword.text()) {
            case "EXTTRAIL", "EXTFILE", "RMTTRAIL", "RMTFILE" -> outputs.trail(keyword);
            case "RMTHOST" -> outputs.host(keyword);
            case "ENCRYPTTRAIL" -> {
                GroupReader.cipher(file.tokens());
                outputs.encrypt(keyword, true);
            }
            case "NOENCRYPTTRAIL" -> outputs.encrypt(keyword, false);
            case "TABLE" -> table(keyword);
            case "SOURCEISTABLE" -> sourceIsTable = true;
            case "PASSTHRU", "GETTRUNCATES", "INITIALLOADOPTIONS USESNAPSHOT" -> {
                // Each asks for the only way there is.
            }
            default -> group.read(keyword);
        }
    }

    private void table(Token keyword) {
        file.tokens().skip(Token.Kind.LINE_END);
        TablePattern tables = file.tokens().tableName();
        outputs.table(keyword, tables);
        file.options(Place.TABLE, option -> {
            if (!option.is("SQLPREDICATE")) {
                throw Statements.unread(option);
            }
            file.once(option, "SQLPREDICATE for " + tables);
            file.tokens().skip(Token.Kind.LINE_END);
            restrictions.add(new ExtractSettings.Restriction(
                    tables, predicate(file.tokens().value("a quoted WHERE clause"))));
        });
    }

    private static String predicate(Token text) {
        String sql = text.text().strip();
        String bare = SQL_QUOTED.matcher(sql).replaceAll(" x ");
        if (bare.matches("(?is).*\\bAS\\s+OF\\s+(SCN|TIMESTAMP)\\b.*")) {
            throw text.error(
                    "AS OF is not supported: PostgreSQL cannot read a table as it was at an earlier SCN.",
                    "Remove it. Every load reads one snapshot and reports its CSN, and the Replicats skip exactly"
                            + " the changes that it holds.");
        }
        if (text.kind() != Token.Kind.QUOTED || !bare.matches("(?is)WHERE\\b\\s*+\\S.*")) {
            throw text.error(
                    "SQLPREDICATE takes a WHERE clause in straight quotes.", "Write SQLPREDICATE \"WHERE id < 100\".");
        }
        if (SQL_BREAK.matcher(bare).find() || !balanced(bare)) {
            throw text.error(
                    "This clause holds a semicolon, a comment, or a quote or bracket without its partner.",
                    "Write one condition, which becomes part of the load's query.");
        }
        return sql;
    }

    private static boolean balanced(String sql) {
        int depth = 0;
        for (int i = 0; i < sql.length() && depth >= 0; i++) {
            depth += sql.charAt(i) == '(' ? 1 : sql.charAt(i) == ')' ? -1 : 0;
        }
        return depth == 0;
    }
}
