package io.kindsmith.codegen.internal.shape;

import com.palantir.javapoet.ClassName;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The sites that share one class. Only the shallowest of them have a say in its name. */
final class Group {
    private final List<Site> sites;
    private @Nullable ClassName className;

    Group(List<Site> sites) {
        this.sites = sites.stream().sorted(Site.ORDER).toList();
        sites.forEach(site -> site.join(this));
    }

    List<Site> sites() {
        return sites;
    }

    Site first() {
        return sites.get(0);
    }

    List<Site> shallowest() {
        return sites.stream().takeWhile(site -> site.depth == first().depth).toList();
    }

    @Nullable
    String pin() {
        return sites.stream()
                .map(site -> site.pin)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    boolean isNamed() {
        return className != null;
    }

    ClassName className() {
        return Objects.requireNonNull(className, "a group is named before the groups below it");
    }

    void name(ClassName className) {
        this.className = className;
    }
}
