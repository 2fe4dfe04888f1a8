/** Clients for Anthropic Messages and for OpenAI-compatible Chat Completions. */
module dev.watchpost.llm {
    requires transitive dev.watchpost.core;
    requires kotlin.stdlib;
    requires okhttp3;
    requires okio;

    exports dev.watchpost.llm;
}
