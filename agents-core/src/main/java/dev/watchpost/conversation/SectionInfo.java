package dev.watchpost.conversation;

import dev.watchpost.model.PromptSection;

/** One line of the inventory of prompt sections. Hosts read these; they do not implement them. */
public interface SectionInfo {
    /** Who can change a section. */
    enum Access {
        /** An operator. */
        EDITABLE,
        /** Only the host's code, or the runtime. */
        FIXED,
        /** Nobody: it carries a {@link Rail}. */
        LOCKED
    }

    /** The section's {@link PromptSection#name()}; {@code tool:*} stands for one section a tool. */
    String name();

    /** Who can change it. */
    Access access();

    /** What it holds, in words for an operator. */
    String description();
}
