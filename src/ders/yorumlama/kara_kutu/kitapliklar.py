"""Model kitaplıklarının birbirinden nerede ayrıldığını bilen tek yer. Öteki dosyalar modelin içine bakmaz."""

import json
import re
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import softmax

from ders.girdi import Cerceve
from ders.temel import Sayilar
from ders.yorumlama.kara_kutu.arayuz import AgacKaynagi, Arayuz, Yontem, okunamiyor

_SEYREKTEN_BOSLUGA = "`c = S.tocoo(); yogun = numpy.full(S.shape, numpy.nan); yogun[c.row, c.col] = c.data`"


def modeli_tani(model: Any) -> Arayuz:
    """Eğitilmiş bir modelin ya da bir işlevin arayüzü."""
    if isinstance(model, type) or not (hasattr(model, "predict") or callable(model)):
        raise TypeError(
            "İlk argüman eğitilmiş bir model (`predict` yöntemi olan) ya da tablodan puan üreten bir işlev olmalı; "
            f"{getattr(model, '__name__', type(model).__name__)} verildi."
        )
    if not hasattr(model, "predict"):
        care = f"`yogun = S.toarray()`; işlev bir XGBoost modelini çağırıyorsa {_SEYREKTEN_BOSLUGA}"
        return Arayuz(model, islev_mi=True, seyrek_caresi=care)
    _egitilmis_olmali(model)
    adimlar, son = _katmanlari_ac(model)
    okuyucular = {"lightgbm": _lightgbm, "xgboost": _xgboost, "catboost": _catboost, "statsmodels": _statsmodels}
    paketler = (sinif.__module__.partition(".")[0] for sinif in type(son).__mro__)
    ic = next((okuyucular[paket] for paket in paketler if paket in okuyucular), _sklearn)(son)
    return ic if son is model else _sarili(model, adimlar, ic)


def _egitilmis_olmali(model: Any) -> None:
    if hasattr(model, "__sklearn_tags__") or hasattr(model, "is_fitted"):
        from sklearn.exceptions import NotFittedError
        from sklearn.utils.validation import check_is_fitted

        hata = NotFittedError("Model henüz eğitilmemiş; önce `model.fit(X, y)` çağırın.")
        try:
            egitilmis = model.is_fitted() if hasattr(model, "is_fitted") else check_is_fitted(model) is None
        except NotFittedError:
            raise hata from None
        if not egitilmis:
            raise hata


def _katmanlari_ac(model: Any) -> tuple[list[Any], Any]:
    """`Pipeline`, `GridSearchCV` ve `FrozenEstimator` katmanlarının içindeki dönüşümler ve tahmini yapan model."""
    if type(model).__name__ == "FrozenEstimator":
        return _katmanlari_ac(model.estimator)
    if hasattr(model, "best_estimator_"):
        return _katmanlari_ac(model.best_estimator_)
    if not hasattr(model, "steps"):
        return [], model
    adimlar, son = _katmanlari_ac(model.steps[-1][1])
    return [adim for _, adim in model.steps[:-1] if hasattr(adim, "transform")] + adimlar, son


def _sarili(model: Any, adimlar: list[Any], ic: Arayuz) -> Arayuz:
    """İçteki modelin arayüzü; ama her tablo önce dönüşümlerden geçer."""

    def donustur(tablo: Any) -> Any:
        for adim in adimlar:
            tablo = adim.transform(tablo)
        return tablo

    def ardindan(yontem: Yontem) -> Yontem:
        return lambda tablo: yontem(donustur(tablo))

    def agac_kaynagi() -> AgacKaynagi:
        assert ic.agac_kaynagi
        kaynak = ic.agac_kaynagi()
        return AgacKaynagi(kaynak.agaclar, ardindan(kaynak.kodla), sutun_sutuna=False)

    if not adimlar:
        return ic
    return replace(
        ic,
        **_sutunlar(model),
        tahmin=model.predict,
        olasilik=ic.olasilik and model.predict_proba,
        ham=ic.ham and ardindan(ic.ham),
        agac_kaynagi=ic.agac_kaynagi and agac_kaynagi,
        katsayilar=None,
    )


def _sutunlar(model: Any) -> dict[str, Any]:
    adlar = _gercek_adlar(getattr(model, "feature_names_in_", None))
    return {"adlar": adlar, "sutun_sayisi": getattr(model, "n_features_in_", None)}


def _gercek_adlar(adlar: Any) -> list[str] | None:
    """Adsız bir diziyle eğitilen LightGBM, sütunlara kendisi ad verir."""
    if adlar is None or list(adlar) == [f"Column_{no}" for no in range(len(adlar))]:
        return None
    return [str(ad) for ad in adlar]


def _olasiliktan(arayuz: Arayuz, olasilik: Yontem, sinif_sayisi: int) -> Arayuz:
    """Yalnızca olasılık veren bir modelin kararı, en olası sınıftır."""

    def tahmin(tablo: Any) -> Any:
        p = np.asarray(olasilik(tablo))
        return p.argmax(axis=1) if p.ndim == 2 else (p > 0.5).astype(int)

    return replace(arayuz, tahmin=tahmin, olasilik=olasilik, siniflar=list(range(sinif_sayisi)))


def _sayilar(tablo: Any, tur: type, *, kategori_numarasi: bool = False, bos: float = np.nan) -> Sayilar:
    """Tablo, modelin içeride kullandığı duyarlıkta. `bos`, modelin boş hücre saydığı değerdir."""
    if hasattr(tablo, "toarray"):
        tablo = tablo.toarray()
    if not isinstance(tablo, np.ndarray):
        cerceve = Cerceve(tablo)
        sutunlar = [cerceve.sutun(ad) for ad in cerceve]
        diziler = []
        for sutun in sutunlar:
            x = sutun.oku(cerceve[sutun.ad])
            diziler.append(np.where(sutun.bos_mu(x), np.nan, x if kategori_numarasi else sutun.goster(x)))
        tablo = np.column_stack(diziler)
    x = tablo.astype(tur).astype(np.float64)
    return np.where(x == bos, np.nan, x)


# scikit-learn ve onun arayüzüne uyan modeller


def _sklearn(model: Any) -> Arayuz:
    tur = model.__sklearn_tags__().estimator_type if hasattr(model, "__sklearn_tags__") else None
    siniflar = _siniflar(model, tur)
    arayuz = Arayuz(model.predict, tur is None and not siniflar, siniflar=siniflar, **_sutunlar(model))
    if tur == "outlier_detector":
        ham = model.score_samples if hasattr(model, "score_samples") else model.decision_function
        return replace(arayuz, siniflar=[1, -1], ham=lambda t: -ham(t), hamin_adi="aykırılık puanı")
    if hasattr(model, "predict_proba") and not siniflar:
        raise okunamiyor("Model olasılık veriyor, ama sınıflarını söylemiyor.", "model.predict_proba(t)[:, 1]")
    if siniflar:
        karar_islevi = None if len(siniflar) > 2 and _bire_bir_mi(model) else getattr(model, "decision_function", None)
        arayuz = replace(arayuz, olasilik=getattr(model, "predict_proba", None), ham=karar_islevi)
    elif hasattr(model, "_raw_predict") and hasattr(model, "_predictors"):
        arayuz = replace(arayuz, ham=lambda t: model._raw_predict(t)[:, 0])
    paket = type(model).__module__
    if paket.startswith("sklearn.linear_model") and np.size(getattr(model, "coef_", ())) == model.n_features_in_:
        return replace(arayuz, katsayilar=np.ravel(model.coef_))
    agac = paket.startswith(("sklearn.tree", "sklearn.ensemble"))
    return replace(arayuz, agac_kaynagi=partial(_sklearn_agaclari, model) if agac else None)


def _siniflar(model: Any, tur: str | None) -> list[Any]:
    """Sınıflandırıcının sınıfları ya da kümeleme modelinin kümeleri; öteki modellerde boş liste."""
    if hasattr(model, "classes_"):
        if np.ndim(model.classes_[0]):
            secim = "[:, 0]" if hasattr(model, "order_") else "[0][:, 1]"  # Zincir, çıktı başına tek sütun verir.
            govde = f"model.predict_proba(t){secim}" if hasattr(model, "predict_proba") else "model.predict(t)[:, 0]"
            raise okunamiyor("Modelin birden çok çıktısı var.", govde)
        return list(np.asarray(model.classes_).tolist())
    for ad in ("merkezler_", "cluster_centers_", "means_"):
        if hasattr(model, ad):
            return list(range(len(getattr(model, ad))))
    if tur != "clusterer":
        return []
    etiketler = getattr(model, "subcluster_labels_", getattr(model, "labels_", None))
    if etiketler is None:
        raise okunamiyor("Kümeleme modeli, kümelerini söylemiyor.", "model.predict(t) == 0")
    return list(np.unique(etiketler).tolist())


def _bire_bir_mi(model: Any) -> bool:
    """Bire bir ("ovo") karar işlevinin sütunları sınıflara değil sınıf çiftlerine aittir."""
    ayarlar = model.get_params().values() if hasattr(model, "get_params") else ()
    return any(isinstance(ayar, str) and ayar == "ovo" for ayar in ayarlar)


def _sklearn_agaclari(model: Any) -> AgacKaynagi:
    from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
    from treelite.sklearn import import_model

    if hasattr(model, "_predictors"):
        if model._preprocessor is None:
            return AgacKaynagi(import_model(model), partial(_sayilar, tur=np.float64))
        # Treelite metin kategorilerini çeviremez; sütunları modelin kendi ön işlemesine numaralatırız.
        numarali = copy(model)
        numarali._preprocessor = None
        return AgacKaynagi(import_model(numarali), model._preprocessor.transform, sutun_sutuna=False)
    if hasattr(model, "tree_"):  # Treelite tek ağacı, tek ağaçlı bir orman olarak okur.
        orman = (RandomForestClassifier if hasattr(model, "classes_") else RandomForestRegressor)(n_estimators=1)
        vars(orman).update(vars(model), estimators_=[model])
        model = orman
    return AgacKaynagi(import_model(model), partial(_sayilar, tur=np.float32))


# Öteki kitaplıklar


def _lightgbm(model: Any) -> Arayuz:
    cekirdek = getattr(model, "booster_", model)

    def agac_kaynagi() -> AgacKaynagi:
        from treelite.frontend import from_lightgbm

        return AgacKaynagi(from_lightgbm(cekirdek), partial(_sayilar, tur=np.float64, kategori_numarasi=True))

    arayuz = replace(
        Arayuz(model.predict) if cekirdek is model else _sklearn(model),
        adlar=_gercek_adlar(cekirdek.feature_name()),
        sutun_sayisi=cekirdek.num_feature(),
        ham=partial(cekirdek.predict, raw_score=True),
        agac_kaynagi=agac_kaynagi,
    )
    if cekirdek is not model:
        return arayuz
    amac = model.dump_model(num_iteration=1).get("objective", "")
    if amac.startswith(("binary", "multiclass")) or amac == "cross_entropy":
        return _olasiliktan(arayuz, model.predict, max(2, model.num_model_per_iteration()))
    return replace(arayuz, islev_mi=amac in ("", "custom"))


def _xgboost(model: Any) -> Arayuz:
    import xgboost

    def agac_kaynagi() -> AgacKaynagi:
        from treelite.frontend import from_xgboost, from_xgboost_json

        cekirdek = model.get_booster() if sarili else model
        # Erken durdurulan modelde `XGBClassifier` son ağaçları kullanmaz; `Booster` kullanır.
        if sarili and hasattr(model, "best_iteration"):
            cekirdek = cekirdek[: model.best_iteration + 1]
        kodla = partial(_sayilar, tur=np.float32, kategori_numarasi=True, bos=model.missing if sarili else np.nan)
        kategorili = "c" in (cekirdek.feature_types or ())
        agaclar = from_xgboost_json(_kategori_adlari_olmadan(cekirdek)) if kategorili else from_xgboost(cekirdek)
        return AgacKaynagi(agaclar, lambda t: kodla(_bosluklarla(t)))

    def sor(tablo: Any, **ayarlar: Any) -> Any:
        return model.predict(xgboost.DMatrix(tablo, enable_categorical=True), **ayarlar)

    sarili = isinstance(model, xgboost.XGBModel)
    ortak: dict[str, Any] = {"agac_kaynagi": agac_kaynagi, "seyrek_caresi": _SEYREKTEN_BOSLUGA}
    if sarili:
        return replace(_sklearn(model), ham=partial(model.predict, output_margin=True), **ortak)
    ham = partial(sor, output_margin=True)
    arayuz = Arayuz(sor, adlar=model.feature_names, sutun_sayisi=model.num_features(), ham=ham, **ortak)
    ayarlar = json.loads(model.save_config())["learner"]
    amac = ayarlar["objective"]["name"]
    if amac.startswith("multi:"):
        return _olasiliktan(arayuz, lambda t: softmax(ham(t), axis=1), int(ayarlar["learner_model_param"]["num_class"]))
    if amac in ("binary:logistic", "reg:logistic"):
        return _olasiliktan(arayuz, sor, 2)
    if amac.startswith("binary:"):
        return replace(arayuz, tahmin=lambda t: (ham(t) > 0).astype(int), siniflar=[0, 1])
    return arayuz


def _kategori_adlari_olmadan(cekirdek: Any) -> str:
    """Treelite, kategorilerin adlarını da saklayan modeli okuyamaz; ağaçlar zaten yalnızca numaraları kullanır."""
    kayit = json.loads(cekirdek.save_raw("json"))
    agaclar = kayit["learner"]["gradient_booster"]
    agaclar.get("gbtree", agaclar)["model"].pop("cats", None)
    return json.dumps(kayit)


def _bosluklarla(tablo: Any) -> Any:
    """XGBoost, seyrek matriste saklanmayan hücreyi sıfır değil boş sayar."""
    if not hasattr(tablo, "tocoo"):
        return tablo
    hucreler = tablo.tocoo()
    yogun = np.full(tablo.shape, np.nan)
    yogun[hucreler.row, hucreler.col] = hucreler.data
    return yogun


def _catboost(model: Any) -> Arayuz:
    from catboost import CatBoost

    def sor(tur: str) -> Yontem:
        return partial(CatBoost.predict, model, prediction_type=tur)

    adlar = model.feature_names_
    adsiz = adlar == [str(no) for no in range(len(adlar))]
    arayuz = Arayuz(model.predict, adlar=None if adsiz else adlar, sutun_sayisi=len(adlar), ham=sor("RawFormulaVal"))
    siniflar = np.asarray(model.classes_).tolist()
    if not siniflar and model.get_all_params().get("loss_function") in ("Logloss", "CrossEntropy"):
        return _olasiliktan(arayuz, sor("Probability"), 2)
    return replace(arayuz, tahmin=sor("Class"), olasilik=sor("Probability"), siniflar=siniflar) if siniflar else arayuz


def _statsmodels(sonuc: Any) -> Arayuz:
    import statsmodels.api as sm
    from statsmodels.discrete.discrete_model import BinaryModel, CountModel
    from statsmodels.regression.linear_model import RegressionModel

    if not hasattr(sonuc, "params"):
        raise ValueError("Model henüz eğitilmemiş; `model.fit()` çağrısının döndürdüğü sonucu verin.")
    model = sonuc.model
    if not isinstance(model, RegressionModel | BinaryModel | CountModel | sm.GLM | sm.RLM | sm.MixedLM):
        raise okunamiyor(f"{type(model).__name__} modelinin tahmini kesin olarak okunamıyor.", "model.predict(t)")
    adlar, hazirla = _formulun_girdisi(model) if hasattr(model, "formula") else _matrisin_girdisi(model)

    def sor(tablo: Any, **ayarlar: Any) -> Any:
        return sonuc.predict(hazirla(tablo), **ayarlar)

    ham = partial(sor, which="linear") if isinstance(model, BinaryModel | sm.GLM | sm.Poisson) else None
    arayuz = Arayuz(sor, adlar=adlar, ham=ham)
    if isinstance(model, sm.MNLogit):
        siniflar = np.unique(model.data.orig_endog) if np.size(model.data.orig_endog) == len(model.exog) else None
        arayuz = _olasiliktan(replace(arayuz, ham=None), sor, model.J)
        if siniflar is None:
            return arayuz
        return replace(arayuz, tahmin=lambda t: siniflar[arayuz.tahmin(t)], siniflar=siniflar.tolist())
    ikili = isinstance(model, BinaryModel) or isinstance(getattr(model, "family", None), sm.families.Binomial)
    return _olasiliktan(arayuz, sor, 2) if ikili else arayuz


def _formulun_girdisi(model: Any) -> tuple[list[str], Yontem]:
    """Formülün sağ yanında adı geçen sütunlar. statsmodels onları adlarıyla eşler."""
    sag = str(model.formula).partition("~")[2]
    adlar = [ad for ad in map(str, model.data.frame) if re.search(rf"(?<![\w.]){re.escape(ad)}(?![\w(])", sag)]
    return adlar, lambda t: t if isinstance(t, pd.DataFrame) else pd.DataFrame(dict(Cerceve(t)))


def _matrisin_girdisi(model: Any) -> tuple[list[str] | None, Yontem]:
    """statsmodels sütunları sırayla eşler. `add_constant` ile eklenen sabit sütun, tabloda yoksa yerine konur."""
    sabit = None if model.data.const_idx is None else int(model.data.const_idx)
    genislik = model.exog.shape[1]
    adli = isinstance(model.data.orig_exog, pd.DataFrame)
    adlar = [str(ad) for no, ad in enumerate(model.exog_names[:genislik]) if no != sabit] if adli else None

    def hazirla(tablo: Any) -> Sayilar:
        x = _sayilar(tablo, np.float64)
        if sabit is not None and x.shape[1] == genislik - 1:
            return np.insert(x, sabit, model.exog[0, sabit], axis=1)
        if x.shape[1] != genislik:
            raise ValueError(f"Model {genislik} sütunla eğitilmiş, ama tabloda {x.shape[1]} sütun var.")
        return x

    return adlar, hazirla
