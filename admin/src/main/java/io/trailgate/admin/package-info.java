/** Runs Admin Client commands and lays out their answers. */
@NullMarked
package io.trailgate.admin;

import org.jspecify.annotations.NullMarked;
