package io.kindsmith.codegen.internal.lock;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.kindsmith.codegen.GeneratedProject;
import io.kindsmith.codegen.Publisher;
import io.kindsmith.codegen.internal.emit.models.RoundTrip;
import io.kindsmith.runtime.model.OpenEnum;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code -Dkindsmith.seeds=N} tries more seeds. */
class EvolutionTest {
    private static final int RELEASES = 4;

    static LongStream seeds() {
        return LongStream.rangeClosed(1, Long.getLong("kindsmith.seeds", 2));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void compatibleChangesLoseNoSignatureAndNoData(long seed, @TempDir Path root) throws Exception {
        EvolvingApi api = new EvolvingApi(seed);
        Publisher publisher = new Publisher(root);
        Set<String> published = Set.of();
        for (int release = 0; release < RELEASES; release++, api.evolve()) {
            publisher.crds(api.crds().stream()
                    .map(crd -> "---\n" + RoundTrip.JSON.asJson(crd))
                    .toArray(String[]::new));
            if (release == 0) {
                publisher.lock();
            }

            GeneratedProject.Compiled compiled = publisher.compile();

            Set<String> signatures = signatures(compiled);
            assertThat(published.stream().filter(signature -> !signatures.contains(signature)))
                    .as("lost in release %d", release)
                    .isEmpty();
            published = signatures;
            RoundTrip roundTrip = new RoundTrip(compiled);
            for (int i = 0; i < 5; i++) {
                api.samples().forEach(roundTrip::assertUnchanged);
            }
        }

        // The changes were ones that matter: without the lock, they move names.
        Set<String> locked = publisher.generate().sources().keySet();
        Files.delete(publisher.lockFile());
        assertThat(publisher.generate().sources().keySet()).isNotEqualTo(locked);
    }

    private static Set<String> signatures(GeneratedProject.Compiled compiled) {
        Set<String> signatures = new TreeSet<>();
        compiled.code().sources().keySet().stream()
                .map(path -> compiled.load(path.replace(".java", "").replace('/', '.')))
                .flatMap(type -> Stream.concat(Stream.of(type), Stream.of(type.getDeclaredClasses())))
                .forEach(type -> add(type, signatures));
        return signatures;
    }

    /** A name must also keep its meaning, so each comes with the JSON field or value that it stands for. */
    private static void add(Class<?> type, Set<String> signatures) {
        Stream.concat(Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
                .forEach(parent -> signatures.add(type.toGenericString() + " is " + parent.getTypeName()));
        Stream.<Executable>concat(Stream.of(type.getDeclaredMethods()), Stream.of(type.getDeclaredConstructors()))
                .filter(method -> Modifier.isPublic(method.getModifiers()))
                .forEach(method -> signatures.add(method.toGenericString()));
        for (Field field : type.getDeclaredFields()) {
            JsonProperty json = field.getAnnotation(JsonProperty.class);
            if (json != null || Modifier.isPublic(field.getModifiers())) {
                signatures.add(field.toGenericString() + (json == null ? "" : " for " + json.value()));
            }
        }
        for (Object constant : type.isEnum() ? type.getEnumConstants() : new Object[0]) {
            if (!constant.toString().equals("UNRECOGNIZED")) {
                signatures.add(type.getName() + "." + constant + " for " + ((OpenEnum) constant).value());
            }
        }
    }
}
