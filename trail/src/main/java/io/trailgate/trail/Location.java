package io.trailgate.trail;

/** A place in a trail: a file's sequence number and an offset in it. */
public record Location(int sequence, long offset) {}
