package io.kindsmith.example.network;

import io.kindsmith.example.sdn.v1.NetworkSpec;
import java.util.Optional;

/** Where the networks really live, such as a cloud's API. */
interface Backend {
    /** Makes the network with this key match {@code spec}, or removes it if there is none. May be repeated. */
    void sync(String key, Optional<NetworkSpec> spec);
}
