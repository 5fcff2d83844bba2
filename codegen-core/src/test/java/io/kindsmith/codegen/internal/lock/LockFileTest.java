package io.kindsmith.codegen.internal.lock;

import static io.kindsmith.codegen.internal.emit.models.Crds.kind;
import static io.kindsmith.codegen.internal.emit.models.Crds.list;
import static io.kindsmith.codegen.internal.emit.models.Crds.models;
import static io.kindsmith.codegen.internal.emit.models.Crds.object;
import static io.kindsmith.codegen.internal.emit.models.Crds.source;
import static io.kindsmith.codegen.internal.emit.models.Crds.typeOf;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kindsmith.codegen.GeneratedCode;
import io.kindsmith.codegen.GenerationException;
import io.kindsmith.codegen.Publisher;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The file's format, and what happens when people edit it. */
class LockFileTest {
    private static final String SPEC = "analyses: " + list(object("tls: " + object("'a b': {type: boolean}")))
            + ", day: {type: string, enum: [Mon, '']}, dry-run: {type: string}, dryRun: {type: string}"
            + ", fee: {type: number, nullable: true}, since: {type: object, additionalProperties: {type: string, format: date}}";

    /** Format 1 is released, so this text must stay readable as it is. */
    private static final String LOCK = """
            # The Java names and types that Kindsmith keeps from release to release. Commit this file.
            # To rename a class, edit its heading. To accept a breaking change, run: mvn kindsmith:lock
            format 1

            package com.acme

            group "" name=core

            version v1

            kind Secret class=io.fabric8.kubernetes.api.model.Secret accessor=secrets scope=Namespaced verbs=standard

            group shop.example.com name=shop

            version v1

            kind Shop class=Shop accessor=shops scope=Namespaced verbs=standard
              spec: ShopSpec

            class Analyse at=Shop.spec.analyses
              tls: Tls

            enum ShopDay at=Shop.spec.day
              "": EMPTY
              Mon: MON

            class ShopSpec at=Shop.spec
              analyses: List<Analyse>
              day: ShopDay
              dry-run: String name=DryRun2
              dryRun: String
              fee: java.math.BigDecimal nullable
              since: Map<String, java.time.LocalDate>

            class Tls at=Shop.spec.analyses.tls
              "a b": Boolean

            end
            """;

    @TempDir
    Path root;

    private Publisher publisher;

    @BeforeEach
    void start() throws Exception {
        publisher = new Publisher(root).crds(kind("Shop", SPEC));
        publisher.options(options -> options.builtIns(List.of("v1/Secret")));
        Files.writeString(publisher.lockFile(), LOCK);
    }

    @Test
    void onlyLockWritesAFirstOne() throws Exception {
        Files.delete(publisher.lockFile());
        Map<String, String> unlocked = publisher.generate().sources();
        assertThat(publisher.lockFile()).doesNotExist();

        assertThat(publisher.lock().lockText()).isEqualTo(LOCK);
        assertThat(publisher.release().sources()).isEqualTo(unlocked);
    }

    @Test
    void generateAddsWhatIsNewAndCheckFailsUntilThen() throws Exception {
        publisher.generate();
        publisher.crds(kind("Shop", SPEC + ", tls: " + object("'a b': {type: boolean}")));
        assertThat(publisher.check().lines()).contains("  changed  kindsmith.lock");
        assertThat(publisher.lockText()).isEqualTo(LOCK);

        publisher.release();
        assertThat(publisher.lockText()).isEqualTo(LOCK.replace("LocalDate>\n", "LocalDate>\n  tls: Tls\n"));
        publisher.generate();
        assertThat(publisher.report().lines().get(0)).startsWith("Up to date");

        publisher.edit("  dryRun: String\n", "");
        assertThat(publisher.check().lines())
                .containsExactly("1 generated file is stale:", "  changed  kindsmith.lock");
    }

    @Test
    void aFileAsEditorsSaveItMeansTheSameAndKeepsItsComments() throws Exception {
        Map<String, String> clean = publisher.generate().sources();
        String saved = "\ufeff# Copyright Acme.\n"
                + LOCK.replace("  fee", "# In cents.\n\tfee")
                        .replace("\n", " \n")
                        .stripTrailing();
        Files.writeString(publisher.lockFile(), saved.replace("\n", "\r\n"));

        assertThat(publisher.release().sources()).isEqualTo(clean);
        assertThat(publisher.lockText()).isEqualTo(saved.replace("\n", "\r\n"));

        publisher.crds(kind("Shop", SPEC + ", extra: {type: string}")).release();
        assertThat(publisher.lockText())
                .isEqualTo(("# Copyright Acme.\n" + LOCK.replace("  fee", "  extra: String\n# In cents.\n  fee"))
                        .replace("\n", "\r\n"));
    }

    @Test
    void editingAHeadingRenamesTheClassAndRetiresTheOldName() throws Exception {
        publisher.generate();
        publisher.edit("class Analyse ", "class Analysis ").edit("class Tls ", "class Security ");

        GeneratedCode code = publisher.release();

        assertThat(typeOf(code, "ShopSpec", "Analyses")).isEqualTo("List<Analysis>");
        assertThat(typeOf(code, "Analysis", "Tls")).isEqualTo("Security");
        assertThat(publisher.lockText()).contains("analyses: List<Analysis>", "class Analyse retired");
        assertThat(publisher.report().warnings())
                .contains("kindsmith.lock:20: fields that said Analyse now say Analysis, as this line does");

        publisher.edit("class Analysis ", "class Tls ").edit("class Security ", "class Analysis ");
        assertThat(typeOf(publisher.release(), "Tls", "Tls")).isEqualTo("Analysis");
    }

    @Test
    void anyOtherNameCanBeEditedToo() throws Exception {
        publisher
                .edit("Analyse", "Analysis")
                .edit("class=Shop accessor=shops", "class=Store accessor=stores")
                .edit("name=DryRun2", "name=OldDryRun")
                .edit("enum ShopDay", "enum day")
                .edit("MON", "MONDAY");

        GeneratedCode code = publisher.compile().code();

        assertThat(models(code)).contains("Analysis", "Store").doesNotContain("Analyse");
        assertThat(source(code, "ShopV1Client")).contains("StoreClient stores()");
        assertThat(source(code, "ShopSpec")).contains("getOldDryRun()");
        assertThat(source(code, "day")).contains("MONDAY(\"Mon\")");
        assertThat(publisher.edit("name=shop", "name=mall").release().sources())
                .containsKey("com/acme/mall/v1/MallV1Client.java");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '\'', textBlock = """
            format 1        | format 2              | 3: [NewerLockFormat] format 2 is newer than this Kindsmith
            format 1        | formats               | 3: [DamagedLock] a lock starts with "format 1"
            Mon: MON        | <<<<<<< HEAD          | 25: [LockConflict] a merge conflict
            ~end            | ''                    | 37: [DamagedLock] the file is cut short
            ~end            | ~end~more             | 39: [DamagedLock] nothing may follow
            Mon: MON        | Mon                   | 25: [DamagedLock] expected a heading
            List<Analyse>   | List<Analyse          | 28: [DamagedLock] expected ">"
            nullable        | nulable               | 32: [DamagedLock] "nulable" means nothing here
            dryRun: String  | day: String           | 31: [DamagedLock] day is on line 29 as well
            class Tls       | class Analyse         | 35: [DamagedLock] Analyse is on line 20 as well
            class Tls       | record Tls            | 35: [DamagedLock] "record" is none of
            accessor=shops  | ''                    | 17: [DamagedLock] this kind lacks accessor
            package com.acme | ''                   | 7: [DamagedLock] this line belongs below a package
            class Tls       | class ../Tls          | 35: [InvalidLockName] "../Tls" cannot name a class
            class Tls       | class String          | 35: [InvalidLockName] "String" cannot name a class: Java
            class Tls       | class Aux             | 35: [InvalidLockName] "Aux" cannot name a class
            class Tls       | class SHOPCLIENT      | 35: [InvalidLockName] "SHOPCLIENT" cannot name a class: line 17
            name=DryRun2    | name=DayAsString      | 30: [InvalidLockName] "DayAsString" cannot name a field: line 29
            name=DryRun2    | name=A(){}            | 30: [InvalidLockName] "A(){}" cannot name a field
            name=DryRun2    | name=Class            | 30: [InvalidLockName] "Class" cannot name a field: Java
            Mon: MON        | Mon: value            | 25: [InvalidLockName] "value" cannot name a constant
            name=shop       | name=start            | 13: [InvalidLockName] "start" cannot name a group: Java
            accessor=shops  | accessor=wait         | 17: [InvalidLockName] "wait" cannot name a method
            dryRun: String  | dryRun: Text          | 31: [InvalidLockName] this version has no class or enum Text
            """)
    void aFaultIsReportedWithItsLineAndTheFileIsLeftAlone(String from, String to, String problem) throws Exception {
        String damaged =
                publisher.edit(from.replace('~', '\n'), to.replace('~', '\n')).lockText();

        assertThat(publisher.problems()).singleElement().asString().startsWith("kindsmith.lock:" + problem);
        assertThatThrownBy(publisher::lock).isInstanceOf(GenerationException.class);
        assertThat(publisher.lockText()).isEqualTo(damaged);
    }

    @Test
    void anyTextInASchemaIsReadBackAsItWasWritten() throws Exception {
        List<String> texts = List.of(
                "end",
                "class",
                "format 1",
                "#a",
                "a=b",
                "a: b",
                "x.y",
                " a",
                "=======",
                "a\\nb",
                "a\\\"b",
                "a\\\\u0041",
                "$ref",
                "1",
                "\\u00df",
                "\\u0149",
                "\\u0301",
                "\\u65e5",
                "\\ufffd",
                "\\u2028",
                "\\U0001F600",
                "_".repeat(300));
        String values = texts.stream().map(text -> '"' + text + '"').collect(joining(", "));
        String fields = texts.stream()
                .map(text -> '"' + text + "\": " + object("one: {type: string, enum: [" + values + "]}"))
                .collect(joining(", "));
        Files.delete(publisher.lockFile());
        Map<String, String> unlocked =
                publisher.crds(kind("Shop", fields)).generate().sources();

        assertThat(publisher.lock().release().sources()).isEqualTo(unlocked);
        assertThat(publisher.report().warnings()).isEmpty();
        assertThat(publisher.lockText())
                .contains("  \"#a\": ", "  \"a\\u000ab\": ", "  \"format 1\": Format1\n", "at=Shop.spec.\"x.y\"");
    }

    @Test
    void anEmptyFileAndAnotherEncodingAreRefused() throws Exception {
        Files.writeString(publisher.lockFile(), "");
        assertThat(publisher.problems()).singleElement().asString().contains(":1: [DamagedLock] a lock starts");

        Files.writeString(publisher.lockFile(), LOCK, UTF_16);
        assertThat(publisher.problems()).singleElement().asString().contains(":1: [DamagedLock] this is not UTF-8");
    }

    @Test
    void executionsShareTheFileAndOneThatIsGoneIsABreak() throws Exception {
        Publisher other = new Publisher(root, "org.other").crds(kind("Stall", "a: {type: string}"));
        other.otherPackages.add("com.acme");
        publisher.otherPackages.add("org.other");

        other.release();
        publisher.release();
        assertThat(publisher.lockText()).startsWith(LOCK.replace("end\n", "package org.other\n"));

        publisher.otherPackages.clear();
        assertThat(publisher.problems()).last().asString().contains("the package org.other is no longer generated");
        publisher.lock().release();
        assertThat(publisher.lockText()).contains("class StallSpec retired");
    }
}
