package io.kindsmith.codegen.manual;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import javax.tools.SimpleJavaFileObject;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.IndentedCodeBlock;

/** A block of Java on a page, whose first line of code is {@code line}. */
record Sample(String page, int line, String code) {
    private static final Set<String> OTHER_LANGUAGES = new TreeSet<>(List.of("json", "sh", "text", "xml", "yaml"));
    private static final Pattern MEMBER = Pattern.compile("(?m)^(@|(public|private|static|class|void) )");

    /** Returns a page's samples. A block that does not say what it is may be Java, so that is a problem. */
    static List<Sample> of(Page page, List<String> problems) {
        String remedy = "fence this block as java, or as one of " + OTHER_LANGUAGES;
        List<Sample> samples = new ArrayList<>();
        for (FencedCodeBlock block : Page.all(page.document(), FencedCodeBlock.class)) {
            if (block.getInfo().equals("java")) {
                samples.add(new Sample(page.name(), Page.line(block) + 1, block.getLiteral()));
            } else if (Excerpts.isExcerpt(block)) {
                Excerpts.problem(page, block).ifPresent(problems::add);
            } else if (!OTHER_LANGUAGES.contains(block.getInfo())) {
                problems.add(page.problem(block, remedy));
            }
        }
        Page.all(page.document(), IndentedCodeBlock.class).forEach(block -> problems.add(page.problem(block, remedy)));
        return samples;
    }

    boolean isWholeFile() {
        return code.startsWith("package ");
    }

    /** Tells a class or a method from statements, by a word that no statement starts with. */
    boolean declaresMembers() {
        return MEMBER.matcher(code).find();
    }

    /** Returns the code between a one-line head and a tail, each line of it where it is on the page. */
    Source between(String head, String tail) {
        return new Source(page, head + "\n".repeat(line - 1) + code + tail);
    }

    /** A file for the compiler, which may hold a public class of any name. */
    static final class Source extends SimpleJavaFileObject {
        private final String name;
        private final String text;

        Source(String name, String text) {
            super(URI.create("memory:/" + name.replace(" ", "%20")), Kind.SOURCE);
            this.name = name;
            this.text = text;
        }

        @Override
        public String getName() {
            return name;
        }

        @Override
        public String getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }

        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return kind == Kind.SOURCE && !simpleName.endsWith("-info");
        }
    }
}
