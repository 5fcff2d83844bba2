package io.kindsmith.codegen.manual;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Optional;
import org.commonmark.node.FencedCodeBlock;

/** Checks blocks fenced as {@code java from=PATH}, which quote a file that another test builds. */
final class Excerpts {
    private static final String FROM = " from=";

    private Excerpts() {}

    static boolean isExcerpt(FencedCodeBlock block) {
        return block.getInfo().contains(FROM);
    }

    /** Returns a problem unless the block is a run of the file's lines, however they are indented. */
    static Optional<String> problem(Page page, FencedCodeBlock block) {
        String path = block.getInfo().substring(block.getInfo().indexOf(FROM) + FROM.length());
        try {
            return unindented(Files.readString(page.file().resolveSibling(path)))
                            .contains(unindented(block.getLiteral()))
                    ? Optional.empty()
                    : Optional.of(page.problem(block, path + " does not have these lines"));
        } catch (IOException e) {
            return Optional.of(page.problem(block, "cannot read " + path));
        }
    }

    private static String unindented(String text) {
        return text.lines().map(String::strip).collect(joining("\n", "\n", "\n"));
    }
}
