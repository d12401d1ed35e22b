package io.trailgate.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ListeningTest {
    /** Only the settings are made. Nothing listens. */
    @Test
    void anythingButLoopbackTakesTls() {
        InetAddress all = new InetSocketAddress(0).getAddress();
        assertThatThrownBy(() -> new Listening(all, 0, false, Optional.empty())).hasMessageContaining("unencrypted");
        assertThat(new Listening(all, 0, true, Optional.empty()).tls()).isTrue();
    }
}
