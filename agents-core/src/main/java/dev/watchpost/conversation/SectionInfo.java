package dev.watchpost.conversation;

import dev.watchpost.model.PromptSection;

/**
 * One line of the inventory of prompt sections.
 *
 * @param name the section's {@link PromptSection#name()}; {@code tool:*} stands for one section a tool
 */
public record SectionInfo(String name, Access access, String description) {
    /** Who can change a section. */
    public enum Access {
        /** An operator. */
        EDITABLE,
        /** Only the host's code, or the runtime. */
        FIXED,
        /** Nobody: it carries a {@link Rail}. */
        LOCKED
    }
}
