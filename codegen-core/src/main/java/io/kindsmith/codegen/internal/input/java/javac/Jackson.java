package io.kindsmith.codegen.internal.input.java.javac;

import io.kindsmith.codegen.internal.classpath.Fabric8Names;
import java.util.Arrays;
import javax.lang.model.element.TypeElement;

/** The two generations of Jackson. They share {@link Annotation#JACKSON}, and each ignores the other's own packages. */
public enum Jackson {
    TWO("Jackson 2", "com.fasterxml.jackson.databind.", "fabric8 7"),
    THREE("Jackson 3", "tools.jackson.databind.", "fabric8 8");

    private final String title;
    private final String databind;
    private final String fabric8;

    Jackson(String title, String databind, String fabric8) {
        this.title = title;
        this.databind = databind;
        this.fabric8 = fabric8;
    }

    /** Returns the one that the project's fabric8 reads and writes with. */
    public static Jackson of(Compilation compilation) {
        TypeElement resource = compilation.find(Fabric8Names.MODEL_PACKAGE + ".KubernetesResource");
        return resource != null && Annotation.names(resource).stream().anyMatch(TWO::owns) ? TWO : THREE;
    }

    /** Whether a class is part of either one's databind. */
    public static boolean isDatabind(String className) {
        return Arrays.stream(values()).anyMatch(jackson -> jackson.owns(className));
    }

    public Jackson other() {
        return this == TWO ? THREE : TWO;
    }

    public boolean owns(String className) {
        return className.startsWith(databind);
    }

    /** Returns the qualified name of a class, given its name within databind. */
    public String className(String name) {
        return databind + name;
    }

    /** Returns this one's name for a class of the other's. */
    public String counterpart(String className) {
        String name = className.substring(other().databind.length());
        String text = "node.TextNode";
        String string = "node.StringNode";
        return databind + (name.equals(text) ? string : name.equals(string) ? text : name);
    }

    public String title() {
        return title;
    }

    /** Returns the fabric8 that is built on it. */
    public String fabric8() {
        return fabric8;
    }
}
