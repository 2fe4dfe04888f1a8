package dev.watchpost.springtest;

import dev.watchpost.testkit.RecordingNotifier;
import dev.watchpost.testkit.ScriptedModel;
import dev.watchpost.time.SimulatedClock;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.context.annotation.Import;
import org.springframework.core.annotation.AliasFor;

/**
 * A {@link SpringBootTest} in which agents work only when the test advances the {@link SimulatedClock} bean, and post
 * only to the {@link RecordingNotifier} bean. Their state is in a temporary store, and each test begins with the
 * default tenant afresh. The clock starts at the present, and does not go back between tests. The model that the
 * properties describe is never called: declare a {@link ScriptedModel} bean.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@SpringBootTest
@Import(Simulation.class)
@ExtendWith(FreshState.class)
public @interface WatchpostTest {
    /** Properties for this test, each as {@code key=value}. */
    @AliasFor(annotation = SpringBootTest.class)
    String[] properties() default {};

    /** Whether a real server is started; by default, none is. */
    @AliasFor(annotation = SpringBootTest.class)
    SpringBootTest.WebEnvironment webEnvironment() default SpringBootTest.WebEnvironment.MOCK;
}
