package dev.watchpost.tool;

import java.util.List;

/** Tools that are registered together. The runtime's builder asks for them once. */
@FunctionalInterface
public interface ToolSet {
    /** The tools, in the order in which a prompt should speak of them. */
    List<Tool> tools();
}
