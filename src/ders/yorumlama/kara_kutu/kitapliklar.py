"""Model kitaplıklarının birbirinden nerede ayrıldığını bilen tek yer. Öteki dosyalar modelin içine bakmaz."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np


@dataclass(frozen=True)
class Arayuz:
    """Bir modele nasıl soru sorulacağı ve yanıtının ne anlama geldiği."""

    tahmin: Callable[[Any], Any]  # Sınıflandırıcıda sınıf, ötekilerde sayı verir.
    islev_mi: bool = False
    adlar: list[str] | None = None  # Model biliyorsa, eğitildiği sütunların adları ve sayısı.
    sutun_sayisi: int | None = None
    siniflar: list[Any] = field(default_factory=list)
    sinif_puanlari: Callable[[Any], Any] | None = None
    puanin_adi: str = "seçilmesi (0 ya da 1)"


def modeli_tani(model: Any) -> Arayuz:
    """Eğitilmiş bir modelin ya da bir işlevin arayüzü."""
    if isinstance(model, type) or not (hasattr(model, "predict") or callable(model)):
        raise TypeError(
            "İlk argüman eğitilmiş bir model (`predict` yöntemi olan) ya da tablodan puan üreten bir işlev olmalı; "
            f"{getattr(model, '__name__', type(model).__name__)} verildi."
        )
    if not hasattr(model, "predict"):
        return Arayuz(model, islev_mi=True)
    _egitilmis_olmali(model)
    adlar = [str(ad) for ad in model.feature_names_in_] if hasattr(model, "feature_names_in_") else None
    siniflar = _siniflar(model)
    arayuz = partial(Arayuz, model.predict, False, adlar, getattr(model, "n_features_in_", None), siniflar)
    if siniflar and hasattr(model, "predict_proba"):
        return arayuz(model.predict_proba, "olasılığı")
    if siniflar and hasattr(model, "decision_function") and not (len(siniflar) > 2 and _bire_bir_mi(model)):
        return arayuz(model.decision_function, "karar işlevi")
    return arayuz()


def _egitilmis_olmali(model: Any) -> None:
    if hasattr(model, "__sklearn_tags__"):
        from sklearn.exceptions import NotFittedError
        from sklearn.utils.validation import check_is_fitted

        try:
            check_is_fitted(model)
        except NotFittedError:
            raise NotFittedError("Model henüz eğitilmemiş; önce `model.fit(X, y)` çağırın.") from None


def _son_model(model: Any) -> Any:
    """`Pipeline` ve `GridSearchCV` katmanlarının içinde, tahmini yapan model."""
    ic = model.steps[-1][1] if hasattr(model, "steps") else getattr(model, "best_estimator_", None)
    return model if ic is None else _son_model(ic)


def _bire_bir_mi(model: Any) -> bool:
    """Bire bir ("ovo") karar işlevinin sütunları sınıflara değil sınıf çiftlerine aittir."""
    son = _son_model(model)
    ayarlar = son.get_params().values() if hasattr(son, "get_params") else ()
    return any(isinstance(ayar, str) and ayar == "ovo" for ayar in ayarlar)


def _siniflar(model: Any) -> list[Any]:
    """Sınıflandırıcının sınıfları ya da kümeleme modelinin kümeleri; öteki modellerde boş liste."""
    if hasattr(model, "classes_"):
        if np.ndim(model.classes_[0]):
            raise ValueError(
                "Modelin birden çok çıktısı var. Birini seçen bir işlev verin: "
                "`lambda t: model.predict_proba(t)[0][:, 1]`."
            )
        return list(np.asarray(model.classes_).tolist())
    son = _son_model(model)
    merkezler = [getattr(son, ad) for ad in ("merkezler_", "cluster_centers_", "means_") if hasattr(son, ad)]
    return list(range(len(merkezler[0]))) if merkezler else []
