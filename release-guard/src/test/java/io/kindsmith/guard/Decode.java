package io.kindsmith.guard;

import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.kindsmith.runtime.copy.DeepCopyable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Reads objects with generated clients, copies them and prints them. Like {@link Generate}, it runs on both versions. */
final class Decode {
    private Decode() {}

    /** Takes pairs of a client's package and a YAML file, as {@code PACKAGE=FILE}. */
    public static void main(String[] arguments) throws Exception {
        KubernetesSerialization json = new KubernetesSerialization();
        for (String argument : arguments) {
            String[] input = argument.split("=", 2);
            List<?> objects = (List<?>) Class.forName(input[0] + ".Scheme")
                    .getMethod("decode", String.class)
                    .invoke(null, Files.readString(Path.of(input[1])));
            for (Object object : objects) {
                System.out.println(
                        object.getClass().getName() + " " + json.asJson(((DeepCopyable<?>) object).deepCopy()));
            }
        }
    }
}
