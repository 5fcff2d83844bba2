package io.kindsmith.runtime.copy;

/**
 * An object that copies itself. Generated models implement this, and so may a class whose copy cannot be generated.
 *
 * @param <T> the implementing class
 */
public interface DeepCopyable<T> {
    /** Returns an equal object of the same class that shares nothing mutable with this one. */
    T deepCopy();
}
