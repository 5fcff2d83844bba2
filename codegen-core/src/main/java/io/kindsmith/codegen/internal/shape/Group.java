package io.kindsmith.codegen.internal.shape;

import com.palantir.javapoet.ClassName;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The sites that share one class. Its name is derived from the shallowest of them. */
public final class Group {
    private final List<Site> sites;
    private final List<Site> shallowest;
    private final @Nullable String pin;
    private final boolean part;
    private @Nullable ClassName className;

    Group(List<Site> members) {
        this.sites = members.stream().sorted(Site.ORDER).toList();
        int depth = sites.get(0).depth;
        this.shallowest = sites.stream().takeWhile(site -> site.depth == depth).toList();
        this.pin = sites.stream()
                .map(site -> site.pin)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        this.part = shallowest.stream().anyMatch(site -> site.role == Site.Role.PART);
        sites.forEach(site -> site.join(this));
    }

    public List<Site> sites() {
        return sites;
    }

    public Site first() {
        return sites.get(0);
    }

    public List<Site> shallowest() {
        return shallowest;
    }

    public @Nullable String pin() {
        return pin;
    }

    /** Whether this is some kind's spec or status. */
    public boolean isPart() {
        return part;
    }

    public boolean isNamed() {
        return className != null;
    }

    public ClassName className() {
        return Objects.requireNonNull(className, "a group is named before the groups below it");
    }

    public void name(ClassName className) {
        this.className = className;
    }
}
