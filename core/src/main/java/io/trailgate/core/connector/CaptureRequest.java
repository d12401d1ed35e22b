package io.trailgate.core.connector;

import io.trailgate.core.Csn;
import io.trailgate.core.TableDefinition;
import io.trailgate.core.settings.TableSelection;
import java.nio.file.Path;
import java.util.List;

/**
 * What to capture, and from where.
 *
 * @param tables as registered
 * @param after everything up to here is in the trail
 * @param spoolFolder for transactions too large for memory
 */
public record CaptureRequest(
        String capture,
        TableSelection selection,
        List<TableDefinition> tables,
        Csn after,
        String resumeState,
        Path spoolFolder) {}
