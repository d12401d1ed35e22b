/** What a server's catalog says of its tables. */
@NullMarked
package io.trailgate.postgres.catalog;

import org.jspecify.annotations.NullMarked;
