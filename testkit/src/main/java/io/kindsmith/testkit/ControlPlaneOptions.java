package io.kindsmith.testkit;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How to start a {@link ControlPlane}. Immutable: each option returns a changed copy. */
public final class ControlPlaneOptions {
    private final @Nullable Path assets;
    private final List<String> apiServerFlags;

    ControlPlaneOptions(@Nullable Path assets, List<String> apiServerFlags) {
        this.assets = assets;
        this.apiServerFlags = apiServerFlags;
    }

    /** Binaries from the directory that the environment variable {@code KUBEBUILDER_ASSETS} names, no extra flags. */
    public static ControlPlaneOptions defaults() {
        String assets = System.getenv("KUBEBUILDER_ASSETS");
        return new ControlPlaneOptions(assets == null || assets.isBlank() ? null : Path.of(assets), List.of());
    }

    /** The directory that holds etcd, kube-apiserver and, if it is used, kube-controller-manager. */
    public ControlPlaneOptions assets(Path directory) {
        return new ControlPlaneOptions(directory, apiServerFlags);
    }

    Optional<Path> assets() {
        return Optional.ofNullable(assets);
    }

    /** Flags for kube-apiserver, as {@code --name=value}. One that the kit also sets replaces the kit's. */
    public ControlPlaneOptions apiServerFlags(String... flags) {
        return new ControlPlaneOptions(assets, List.of(flags));
    }

    List<String> extraFlags() {
        return apiServerFlags;
    }
}
