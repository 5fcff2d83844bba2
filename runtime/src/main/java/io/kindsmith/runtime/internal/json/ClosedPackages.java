package io.kindsmith.runtime.internal.json;

import java.lang.reflect.InaccessibleObjectException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Explains a failure that comes from a package that its module does not open. It cannot be foreseen, because an exported
 * class with only public members needs no {@code opens}, and only the text of the JVM's refusal names the package.
 */
final class ClosedPackages {
    /** How setAccessible, Method.invoke and a method handle's lookup name the package. */
    private static final List<Pattern> REFUSALS = List.of(
            Pattern.compile("does not \"(?:opens|exports) ([^\"]+)\""),
            Pattern.compile("cannot access (?:a member of )?class (\\S+)\\.[^.\\s]+ \\(in module"),
            Pattern.compile("^[a-z ]+: ([^\\s/\\[(]+)\\.[^\\s/\\[(.]+\\.[^\\s/\\[(.]+[/\\[(]"));

    private ClosedPackages() {}

    /** Throws an {@link IllegalStateException} with the line to add, if {@code cause} is such a failure. */
    static void explain(Throwable cause) {
        // The messages of other exceptions may quote an object, which must not be able to pass for a closed package.
        if (cause instanceof IllegalAccessException
                || cause instanceof InaccessibleObjectException
                || cause.getClass().getSimpleName().equals("InvalidDefinitionException")) {
            for (Pattern refusal : REFUSALS) {
                Matcher found = refusal.matcher(String.valueOf(cause.getMessage()));
                if (found.find()) {
                    refuseIfClosed(found.group(1), cause);
                }
            }
        }
    }

    private static void refuseIfClosed(String name, Throwable cause) {
        ModuleLayer layer =
                Objects.requireNonNullElse(ClosedPackages.class.getModule().getLayer(), ModuleLayer.boot());
        for (Module module : layer.modules()) {
            boolean jdk = module.getName().matches("(java|jdk)\\..*");
            if (!jdk && module.getPackages().contains(name) && !module.isOpen(name)) {
                throw new IllegalStateException(
                        "Jackson cannot reach the classes in " + name + ". Add this line to the module-info.java of "
                                + module.getName() + ": opens " + name + ";",
                        cause);
            }
        }
    }
}
