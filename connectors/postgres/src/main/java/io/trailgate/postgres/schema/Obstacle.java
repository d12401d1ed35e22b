package io.trailgate.postgres.schema;

/**
 * Why an object cannot be created.
 *
 * @param reason a clause about the object, such as "it is not replicated"
 */
record Obstacle(String code, String reason, String remedy) {}
