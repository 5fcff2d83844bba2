package io.kindsmith.codegen.manual;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.commonmark.node.Code;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;

/** Follows a page's links and images to files and headings of the repository. It fetches nothing. */
final class Links {
    private Links() {}

    static List<String> problems(Path root, Page page) {
        List<String> problems = new ArrayList<>();
        for (Node node : Page.all(page.document(), Node.class)) {
            destination(node)
                    .flatMap(destination -> fault(root, page, destination).map(fault -> destination + " " + fault))
                    .ifPresent(message -> problems.add(page.problem(node, message)));
        }
        return problems;
    }

    private static Optional<String> destination(Node node) {
        if (node instanceof Link link) {
            return Optional.of(link.getDestination());
        }
        return node instanceof Image image ? Optional.of(image.getDestination()) : Optional.empty();
    }

    private static Optional<String> fault(Path root, Page page, String destination) {
        URI uri = URI.create(destination.replace(" ", "%20"));
        if (uri.isAbsolute()) {
            return Optional.empty();
        }
        Path target = uri.getPath().isEmpty()
                ? page.file()
                : page.file().resolveSibling(uri.getPath()).normalize();
        if (!target.startsWith(root) || !Files.exists(target)) {
            return Optional.of("is not in the repository");
        }
        boolean lacksHeading = uri.getFragment() != null
                && target.toString().endsWith(".md")
                && !anchors(Page.read(root, target)).contains(uri.getFragment());
        return lacksHeading ? Optional.of("names no heading") : Optional.empty();
    }

    /** As GitHub makes them: lower case, no punctuation, hyphens for spaces, and a number on a repeat. */
    private static Set<String> anchors(Page page) {
        Set<String> anchors = new HashSet<>();
        for (Heading heading : Page.all(page.document(), Heading.class)) {
            String stem = text(heading)
                    .toLowerCase(Locale.ROOT)
                    .replaceAll("[^\\p{L}\\p{N} _-]", "")
                    .replace(' ', '-');
            String anchor = stem;
            for (int repeat = 1; !anchors.add(anchor); repeat++) {
                anchor = stem + "-" + repeat;
            }
        }
        return anchors;
    }

    private static String text(Heading heading) {
        StringBuilder text = new StringBuilder();
        for (Node node : Page.all(heading, Node.class)) {
            if (node instanceof Text plain) {
                text.append(plain.getLiteral());
            } else if (node instanceof Code code) {
                text.append(code.getLiteral());
            }
        }
        return text.toString();
    }
}
