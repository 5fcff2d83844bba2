package io.kindsmith.guard;

import static io.kindsmith.guard.Version.RELEASE;
import static io.kindsmith.guard.Version.TODAY;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javassist.ClassPool;
import javassist.CtField;
import javassist.Modifier;
import javassist.bytecode.SignatureAttribute;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.codehaus.plexus.util.xml.Xpp3DomBuilder;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A POM or a command line that was written for the release's plugin means the same to today's. */
class PluginTest {
    private static Descriptor released;
    private static Descriptor today;

    @BeforeAll
    static void read() throws Exception {
        released = new Descriptor(RELEASE);
        today = new Descriptor(TODAY);
    }

    @Test
    void releasedGoalsAndParametersRemain() {
        assertThat(released.offers).contains("generate crdSources.includes: java.util.List<java.lang.String>");
        assertThat(released.offers.stream().filter(offer -> !today.offers.contains(offer)))
                .as("gone or changed")
                .isEmpty();
    }

    @Test
    void releasedGoalsRequireNothingNew() {
        assertThat(today.demands.stream()
                        .filter(demand -> released.goals.contains(demand.goal()))
                        .filter(demand -> !released.demands.contains(demand)))
                .as("newly required")
                .isEmpty();
    }

    private record Demand(String goal, String what) {}

    /** What a plugin's jar offers to its users, one fact to a line, and what it demands of them. */
    private static final class Descriptor {
        private static final Pattern OWN_CLASS = Pattern.compile("io\\.kindsmith\\.[\\w.$]+");

        final Set<String> goals = new TreeSet<>();
        final SortedSet<String> offers = new TreeSet<>();
        final List<Demand> demands = new ArrayList<>();
        private final ClassPool classes = new ClassPool();

        Descriptor(Version version) throws Exception {
            for (String entry : version.classPath()) {
                classes.appendClassPath(entry);
            }
            Path jar = version.jar("kindsmith-maven-plugin");
            try (FileSystem entries = FileSystems.newFileSystem(jar);
                    InputStream xml = Files.newInputStream(entries.getPath("META-INF/maven/plugin.xml"))) {
                Xpp3Dom plugin = Xpp3DomBuilder.build(xml, "UTF-8");
                offers.add("prefix " + text(plugin, "goalPrefix"));
                for (Xpp3Dom mojo : plugin.getChild("mojos").getChildren()) {
                    addGoal(mojo);
                }
            }
        }

        private void addGoal(Xpp3Dom mojo) throws Exception {
            String goal = text(mojo, "goal");
            goals.add(goal);
            offers.add(goal + ": phase " + text(mojo, "phase"));
            if (text(mojo, "requiresProject").equals("true")) {
                demands.add(new Demand(goal, "a project"));
            }
            for (Xpp3Dom parameter : mojo.getChild("parameters").getChildren()) {
                if (!text(parameter, "editable").equals("true")) {
                    continue;
                }
                String name = text(parameter, "name");
                Xpp3Dom binding = Objects.requireNonNullElse(
                        mojo.getChild("configuration").getChild(name), new Xpp3Dom(name));
                String defaultValue = binding.getAttribute("default-value");
                offers.add(goal + " " + name + ": default " + Objects.toString(defaultValue, "none"));
                if (binding.getValue() != null) {
                    offers.add(goal + " " + name + ": property " + binding.getValue());
                }
                if (text(parameter, "required").equals("true") && defaultValue == null) {
                    demands.add(new Demand(goal, name));
                }
                addType(
                        goal + " " + name,
                        classes.get(text(mojo, "implementation")).getField(name));
            }
        }

        /** Maven fills an element's class by the names of its fields, so the class's own name is free to change. */
        private void addType(String path, CtField field) throws Exception {
            String signature = Objects.requireNonNullElse(field.getGenericSignature(), field.getSignature());
            Matcher own = OWN_CLASS.matcher(
                    SignatureAttribute.toTypeSignature(signature).jvmTypeName());
            offers.add(path + ": " + own.replaceAll("element"));
            for (own.reset(); own.find(); ) {
                for (CtField child : classes.get(own.group()).getDeclaredFields()) {
                    if (!Modifier.isStatic(child.getModifiers())) {
                        addType(path + "." + child.getName(), child);
                    }
                }
            }
        }

        private static String text(Xpp3Dom parent, String name) {
            Xpp3Dom child = parent.getChild(name);
            return child == null ? "none" : child.getValue();
        }
    }
}
