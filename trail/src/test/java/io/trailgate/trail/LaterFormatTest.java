package io.trailgate.trail;

import static io.trailgate.trail.SampleTrail.START;
import static io.trailgate.trail.SampleTrail.assertStops;
import static org.assertj.core.api.Assertions.assertThat;

import io.trailgate.core.Bytes;
import io.trailgate.core.Csn;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a later release may write. */
class LaterFormatTest {
    private SampleTrail sample;
    private Path file;

    @BeforeEach
    void create(@TempDir Path folder) {
        sample = new SampleTrail(folder);
        file = sample.trail.file(0);
    }

    @Test
    void aNewerFormatIsRefused() throws IOException {
        byte[] content = Files.readAllBytes(file);
        content[Block.FORMAT_AT + 1] = 2;
        Files.write(file, content);
        assertRefusedUntouched("has format 2");
    }

    @Test
    void anUnknownRequiredRecordIsRefused() throws IOException {
        append(new Bytes(16).putByte('Z').putString("later"));
        assertRefusedUntouched("unknown type 90");
    }

    @Test
    void anUnknownCodecIsRefused() throws IOException {
        int block = (int) Files.size(file);
        append(new Bytes(16).putByte(0x80).putString("later"));
        ByteBuffer content = ByteBuffer.wrap(Files.readAllBytes(file)).put(block + Block.CODEC_AT, (byte) 9);
        Files.write(
                file,
                content.putInt(block, Block.headerCrc(content, block, 0, block)).array());
        assertRefusedUntouched("packed in an unknown way");
    }

    @Test
    void optionalRecordsAndLongerBodiesArePassedOver() throws IOException {
        Bytes records = new Bytes(16).putByte(0x80 | 'Z').putString("later".repeat(100_000));
        int mark = Records.start(records, Records.POSITION);
        new Csn(15).write(records);
        Records.end(records.putString("a later field"), mark);
        append(records);
        try (TrailWriter writer = sample.trail.openWriter(SampleTrail.ONE_FILE)) {
            assertThat(writer.through()).isEqualTo(new Csn(15));
            SampleTrail.Transaction written = sample.write(writer, 20, 5);
            writer.sync();
            assertThat(sample.read(START)).containsExactly(written);
        }
    }

    private void append(Bytes records) throws IOException {
        TrailAppender appender = sample.trail.openAppender();
        BlockPlace last = appender.tail().orElseThrow().last();
        try (BlockWriter blocks = new BlockWriter(appender, Keys.NONE, () -> false, last.file(), last.end())) {
            blocks.write(records, Block.flags(true, true), START);
        }
    }

    private void assertRefusedUntouched(String why) throws IOException {
        byte[] before = Files.readAllBytes(file);
        assertStops(sample::recover, "FORMAT_TOO_NEW", file.toString(), why);
        sample.trail.publish(new Trail.End(new Location(0, before.length), START));
        assertStops(() -> sample.read(START), "FORMAT_TOO_NEW", file.toString(), why);
        assertThat(file).hasBinaryContent(before);
    }
}
