package io.trailgate.language;

import java.util.List;

/** A parameter file's settings, and a notice for each parameter that was accepted but has no effect here. */
public record Parsed<T>(T settings, List<String> notices) {}
