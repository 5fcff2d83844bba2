package io.kindsmith.yaml.internal;

/** A place in the text that is called {@code source}. Lines and columns are counted from 1. */
public record Location(String source, int line, int column) {

    /** Returns the place of the character that follows {@code before}. */
    static Location after(String source, String before) {
        int lineStart = Math.max(before.lastIndexOf('\n'), before.lastIndexOf('\r')) + 1;
        int linesBefore = (int) before.substring(0, lineStart).lines().count();
        return new Location(source, linesBefore + 1, before.length() - lineStart + 1);
    }
}
