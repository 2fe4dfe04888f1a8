/** Traces and metrics, through OpenTelemetry. */
module dev.watchpost.opentelemetry {
    requires transitive dev.watchpost.core;
    requires transitive io.opentelemetry.api;
    requires io.opentelemetry.context;

    exports dev.watchpost.opentelemetry;
}
