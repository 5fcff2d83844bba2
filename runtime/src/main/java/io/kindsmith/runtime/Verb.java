package io.kindsmith.runtime;

/** An operation that a kind's client may offer. */
public enum Verb {
    /** Stores a new object. */
    CREATE,
    /** Reads one object. */
    GET,
    /** Reads a collection. */
    LIST,
    /** Follows the changes to a collection. */
    WATCH,
    /** Replaces an object. */
    UPDATE,
    /** Replaces or patches the status subresource. */
    UPDATE_STATUS,
    /** Changes part of an object. */
    PATCH,
    /** Server-side apply. */
    APPLY,
    /** Server-side apply to the status subresource. */
    APPLY_STATUS,
    /** Deletes one object. */
    DELETE,
    /** Deletes every object that matches a selector. */
    DELETE_COLLECTION,
    /** Reads the scale subresource. */
    GET_SCALE,
    /** Replaces or patches the scale subresource. */
    UPDATE_SCALE
}
