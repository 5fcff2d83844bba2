package io.kindsmith.codegen.internal.compat;

/** A sort of finding. Users write its tag into their POMs to accept a finding, so a tag never changes. */
enum Rule {
    KIND_REMOVED("KindRemoved", true),
    KIND_RENAMED("KindRenamed", true),
    SCOPE_CHANGED("ScopeChanged", true),
    VERSION_REMOVED("VersionRemoved", true),
    SUBRESOURCE_CHANGED("SubresourceChanged", true),
    SELECTABLE_FIELD_REMOVED("SelectableFieldRemoved", true),
    FIELD_REMOVED("FieldRemoved", true),
    FIELD_REQUIRED("FieldRequired", true),
    UNKNOWN_FIELDS_PRUNED("UnknownFieldsPruned", true),
    EMBEDDED_RESOURCE_CHANGED("EmbeddedResourceChanged", true),
    TYPE_CHANGED("TypeChanged", true),
    LIST_TYPE_CHANGED("ListTypeChanged", true),
    MAP_TYPE_CHANGED("MapTypeChanged", true),
    NULLABLE_REMOVED("NullableRemoved", true),
    DEFAULT_CHANGED("DefaultChanged", true),
    DEFAULT_REMOVED("DefaultRemoved", true),
    LIMIT_TIGHTENED("LimitTightened", true),
    ENUM_ADDED("EnumAdded", true),
    ENUM_VALUE_REMOVED("EnumValueRemoved", true),
    PATTERN_ADDED("PatternAdded", true),
    FORMAT_TIGHTENED("FormatTightened", true),

    ALIAS_REMOVED("AliasRemoved", false),
    UNSERVED_VERSION_REMOVED("UnservedVersionRemoved", false),
    CONVERSION_CHANGED("ConversionChanged", false),
    VERSIONS_DIFFER("VersionsDiffer", false),
    FIELD_UNDECLARED("FieldUndeclared", false),
    DEFAULT_ADDED("DefaultAdded", false),
    PATTERN_CHANGED("PatternChanged", false),
    FORMAT_CHANGED("FormatChanged", false),
    CEL_RULE_ADDED("CelRuleAdded", false),
    JUNCTOR_CHANGED("JunctorChanged", false),
    UNKNOWN_CHANGE("UnknownChange", false);

    final String tag;

    /** Whether it is certain that some object or client breaks. Otherwise the finding is a warning. */
    final boolean breaks;

    Rule(String tag, boolean breaks) {
        this.tag = tag;
        this.breaks = breaks;
    }
}
