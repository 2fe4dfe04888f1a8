package dev.watchpost.spring;

import dev.watchpost.similar.SimilarTickets;
import dev.watchpost.watch.WatchSource;
import java.util.List;
import java.util.function.Function;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.core.ParameterizedTypeReference;
import org.springframework.core.ResolvableType;
import org.springframework.util.ClassUtils;

/** Lets data find similar tickets if the application has agents-similar, by meaning too if it has an embedding function. */
record Ranking(BeanFactory beans) {
    private static final ResolvableType EMBEDDINGS =
            ResolvableType.forType(new ParameterizedTypeReference<Function<List<String>, List<float[]>>>() {});

    WatchSource over(WatchSource data) {
        if (!ClassUtils.isPresent("dev.watchpost.similar.SimilarTickets", Ranking.class.getClassLoader())) {
            return data;
        }
        SimilarTickets.Builder similar = SimilarTickets.over(data);
        Function<List<String>, List<float[]>> model = beans.<Function<List<String>, List<float[]>>>getBeanProvider(
                        EMBEDDINGS)
                .getIfAvailable();
        return (model == null ? similar : similar.embeddings(model)).build();
    }
}
