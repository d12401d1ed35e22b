package io.trailgate.core.settings;

/** The name of a login in the credential store. */
public record Alias(String domain, String name) {
    public static final String DEFAULT_DOMAIN = "OracleGoldenGate";

    public static Alias of(String name) {
        return new Alias(DEFAULT_DOMAIN, name);
    }

    /** As a parameter file spells it after {@code USERIDALIAS}. */
    @Override
    public String toString() {
        return domain.equals(DEFAULT_DOMAIN) ? name : name + " DOMAIN " + domain;
    }
}
