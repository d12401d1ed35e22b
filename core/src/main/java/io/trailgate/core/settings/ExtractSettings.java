package io.trailgate.core.settings;

/** An Extract's parameter file. */
public record ExtractSettings(String name, String alias, String trail, TableSelection tables) {}
