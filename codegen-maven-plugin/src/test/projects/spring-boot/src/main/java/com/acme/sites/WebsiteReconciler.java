package com.acme.sites;

import com.acme.sites.web.v1.Website;
import com.acme.sites.web.v1.WebsiteInformer;
import com.acme.sites.web.v1.WebsiteStatus;
import io.kindsmith.runtime.controller.Reconciler;
import io.kindsmith.runtime.controller.Result;
import io.kindsmith.runtime.controller.Statuses;

record WebsiteReconciler(WebsiteInformer websites) implements Reconciler<Website> {
    @Override
    public Result reconcile(Website site) {
        site.setStatus(WebsiteStatus.builder().withUrl("https://" + site.getSpec().getHost()).build());
        Statuses.update(websites, site);
        return Result.done();
    }
}
