package io.kindsmith.maven.it;

import java.util.Locale;

/** Small CRDs to generate from. */
public final class Crd {
    private Crd() {}

    /** Returns a namespaced kind in version v1, whose spec has a size and a finish with a colour. */
    public static String yaml(String group, String kind) {
        return """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata:
                  name: %3$ss.%1$s
                spec:
                  group: %1$s
                  scope: Namespaced
                  names: {kind: %2$s, plural: %3$ss}
                  versions:
                    - name: v1
                      served: true
                      storage: true
                      schema:
                        openAPIV3Schema:
                          type: object
                          description: "A %2$s, größer than <b> & @others */."
                          properties:
                            spec:
                              type: object
                              properties:
                                size: {type: integer}
                                %3$sId: {type: string, enum: [INDEX, item]}
                                finish:
                                  type: object
                                  properties:
                                    %3$sColour: {type: string}
                """.formatted(group, kind, kind.toLowerCase(Locale.ROOT));
    }
}
