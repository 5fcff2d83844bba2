package io.kindsmith.webhook;

/** What a request does to an object. A patch or an apply is an update, or a create if the object is new. */
public enum Operation {
    CREATE,
    UPDATE,
    DELETE
}
