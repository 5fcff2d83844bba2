package io.kindsmith.runtime.model;

/**
 * An enum generated from a schema. A newer server may send a value that the schema does not list; a getter then returns
 * the constant {@code UNRECOGNIZED}, while the model keeps the value and writes it back.
 */
@Serializers.ForOpenEnum
public interface OpenEnum {
    /**
     * Returns the value as JSON spells it.
     *
     * @throws IllegalStateException for {@code UNRECOGNIZED}, which stands for no one value
     */
    String value();
}
