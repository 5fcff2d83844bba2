package com.acme.operator;

public final class Handle {
    private Handle() {}

    public static Handle duplicate(Handle handle) {
        return new Handle();
    }
}
