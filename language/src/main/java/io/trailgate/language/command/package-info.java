/** The Admin Client's commands: one table of them, and the reading of a line by it. */
@NullMarked
package io.trailgate.language.command;

import org.jspecify.annotations.NullMarked;
