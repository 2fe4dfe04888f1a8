/** The send_email tool, by SMTP. */
module dev.watchpost.mail {
    requires transitive dev.watchpost.core;
    requires jakarta.mail;
    requires org.eclipse.angus.mail;

    exports dev.watchpost.mail;

    opens dev.watchpost.mail to
            com.fasterxml.jackson.databind;
}
