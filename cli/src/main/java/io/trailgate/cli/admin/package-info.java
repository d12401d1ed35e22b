/** The Admin Client's shell, which runs local commands itself and sends the rest to a deployment. */
@NullMarked
package io.trailgate.cli.admin;

import org.jspecify.annotations.NullMarked;
