package io.kindsmith.codegen.internal.shape;

import com.palantir.javapoet.ClassName;
import io.kindsmith.codegen.internal.outline.Outline;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The sites that share one class. Its name is derived from the shallowest of them. */
public final class Group {
    private final List<Site> sites;
    private final List<Site> shallowest;
    private final @Nullable String pin;
    private final boolean part;
    private final Outline.@Nullable Type locked;
    private final boolean keepsName;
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
        this.keepsName = sites.stream().anyMatch(site -> site.bundle.keepsName);
        this.locked = sites.stream()
                .filter(site -> site.bundle.keepsName == keepsName)
                .map(site -> site.locked)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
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

    /** Returns what the lock has for this class, or for the one that a setting has split it from. */
    public Outline.@Nullable Type locked() {
        return locked;
    }

    public @Nullable String lockedName() {
        return keepsName && locked != null ? locked.name() : null;
    }

    /** Returns the fields of all the sites, which agree on their types. */
    public List<Site.Member> members() {
        Map<String, Site.Member> members = new LinkedHashMap<>();
        for (Site site : sites) {
            site.members.forEach(member -> members.merge(
                    member.name(),
                    member,
                    (first, other) -> new Site.Member(
                            first.name(), first.schema(), first.type(), first.nullable() || other.nullable())));
        }
        return members.values().stream().limit(SiteFinder.MAX_MEMBERS).toList();
    }

    /** Returns an enum's values at all its sites. Where a site now allows any string, the locked ones stay. */
    public List<String> values() {
        Set<String> values = new LinkedHashSet<>();
        sites.stream()
                .filter(site -> SiteFinder.isEnum(site.schema))
                .forEach(site -> site.schema.enumValues().forEach(value -> values.add(String.valueOf(value))));
        if (locked != null && !sites.stream().allMatch(site -> SiteFinder.isEnum(site.schema))) {
            locked.constants().forEach((value, constant) -> {
                if (!constant.retired()) {
                    values.add(value);
                }
            });
        }
        return values.stream().limit(SiteFinder.MAX_MEMBERS).toList();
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
