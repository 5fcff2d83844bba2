package io.kindsmith.validation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import java.io.File;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class WithoutCelTest {
    /** Runs in a class loader of its own. */
    public static final class Check implements Function<String, String> {
        @Override
        public String apply(String schema) {
            return Things.validator(schema).validate(Things.thing("nowhere")).toString();
        }
    }

    @Test
    @SuppressWarnings("unchecked")
    void aCrdWithoutRulesLoadsNoClassOfCel() throws Exception {
        List<URL> jars = new ArrayList<>();
        for (String entry : Splitter.on(File.pathSeparator).split(System.getProperty("java.class.path"))) {
            if (!entry.replace(File.separatorChar, '/').contains("/dev/cel/")) {
                jars.add(new File(entry).toURI().toURL());
            }
        }
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        try (var withoutCel = new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            Thread.currentThread().setContextClassLoader(withoutCel);
            var check = (Function<String, String>)
                    withoutCel.loadClass(Check.class.getName()).getConstructor().newInstance();

            assertThat(check.apply("{type: string, format: ipv4}")).contains("must be of type ipv4");
            assertThatThrownBy(() -> check.apply("{type: string, x-kubernetes-validations: [{rule: 'true'}]}"))
                    .isInstanceOf(NoClassDefFoundError.class);
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }
}
