package io.kindsmith.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;

/** What is public stays for good, so it must not expose classes that are free to change. */
class PublicApiTest {
    @Test
    void noSignatureNamesAnInternalClass() {
        assertThat(signatures().lines()).isNotEmpty().noneMatch(line -> line.contains(".internal."));
    }

    private static String signatures() {
        List<String> arguments = new ArrayList<>(List.of("-protected", "-cp", System.getProperty("java.class.path")));
        new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests()).importPackages("io.kindsmith").stream()
                        .filter(type -> !type.getName().contains(".internal.") && isVisible(type))
                        .map(JavaClass::getName)
                        .sorted()
                        .forEach(arguments::add);
        StringWriter text = new StringWriter();
        PrintWriter out = new PrintWriter(text);
        int status = ToolProvider.findFirst("javap").orElseThrow().run(out, out, arguments.toArray(String[]::new));
        assertThat(status).as(text.toString()).isZero();
        return text.toString();
    }

    private static boolean isVisible(JavaClass type) {
        Set<JavaModifier> modifiers = type.getModifiers();
        return (modifiers.contains(JavaModifier.PUBLIC) || modifiers.contains(JavaModifier.PROTECTED))
                && type.getEnclosingClass().map(PublicApiTest::isVisible).orElse(true);
    }
}
