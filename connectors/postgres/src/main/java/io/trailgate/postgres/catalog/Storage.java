package io.trailgate.postgres.catalog;

/**
 * The traces that {@code ALTER COLUMN ... TYPE ... USING} leaves. It can give every row new values under the same type,
 * and the log shows none of them.
 *
 * @param file changes with any rewrite, but also with TRUNCATE, VACUUM FULL and CLUSTER
 * @param toast the OID of its TOAST table, or 0; those three keep it, and a rewrite by ALTER TABLE does not
 * @param columns changes whenever a column is altered in any way
 */
public record Storage(long file, long toast, long columns) {
    public static Storage parse(String text) {
        String[] parts = text.split("/", -1);
        return new Storage(Long.parseLong(parts[0]), Long.parseLong(parts[1]), Long.parseLong(parts[2]));
    }

    /** Whether the TOAST table alone rules a rewrite out. */
    public boolean sameToast(Storage earlier) {
        return toast != 0 && toast == earlier.toast;
    }

    public boolean mayBeRewrittenSince(Storage earlier) {
        return file != earlier.file && columns != earlier.columns && !sameToast(earlier);
    }

    @Override
    public String toString() {
        return file + "/" + toast + "/" + columns;
    }
}
