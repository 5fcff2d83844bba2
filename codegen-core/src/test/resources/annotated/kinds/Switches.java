package com.acme.kinds;

import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.model.annotation.*;
import io.kindsmith.runtime.GenClient;
import io.kindsmith.runtime.Verb;

@SuppressWarnings("serial")
public class Switches {
    @GenClient(noStatus = true) @Group("verbs.example.com") @Version("v1")
    public static class NoStatus extends CustomResource<String, String> {}

    @GenClient(readOnly = true) @Group("verbs.example.com") @Version("v1")
    public static class ReadOnly extends CustomResource<String, String> {}

    @GenClient(readOnly = true, skipVerbs = Verb.WATCH) @Group("verbs.example.com") @Version("v1")
    public static class ReadOnlyUnwatched extends CustomResource<String, String> {}

    @GenClient(onlyVerbs = {Verb.CREATE, Verb.UPDATE_STATUS}) @Group("verbs.example.com") @Version("v1")
    public static class Only extends CustomResource<String, String> {}

    @GenClient(skipVerbs = {Verb.DELETE, Verb.DELETE_COLLECTION}) @Group("verbs.example.com") @Version("v1")
    public static class Skip extends CustomResource<String, String> {}

    @GenClient(noVerbs = true) @Group("verbs.example.com") @Version("v1")
    public static class None extends CustomResource<String, String> {}

    @Deprecated @GenClient @Group("verbs.example.com") @Version("v1")
    public static class Retired extends CustomResource<String, String> {}
}
