/** A LangChain4j chat model as the model of an agent. */
@NullMarked
package dev.watchpost.langchain4j;

import org.jspecify.annotations.NullMarked;
